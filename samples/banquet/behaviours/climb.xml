<root BTCPP_format="4" main_tree_to_execute="Climb">
  <BehaviorTree ID="Climb">
    <Sequence>
      <Script code="at := aim(); change('dash', can_dash() - attribute('dash'))"/>
      <Fallback>
        <Sequence name="Hook">
          <Pressed input="hook"/>
          <Hook towards="{at}"/>
          <PlaySound file="sounds/swing.wav"/>
        </Sequence>
        <Sequence name="Dash">
          <ScriptCondition code="can_dash()"/>
          <Pressed input="dash"/>
          <Dash towards="{at}"/>
        </Sequence>
        <Sequence name="Jump">
          <ScriptCondition code="can_jump()"/>
          <Pressed input="jump"/>
          <Jump input="jump"/>
        </Sequence>
      </Fallback>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Dash">
      <input_port name="towards"/>
      <input_port name="level" default="false"/>
      <input_port name="targets"/>
      <input_port name="stimulus" default="caught"/>
      <input_port name="reach" default="1.2"/>
    </Action>
    <Action ID="Hook">
      <input_port name="towards"/>
    </Action>
    <Action ID="Jump">
      <input_port name="input"/>
    </Action>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
    <Condition ID="Pressed">
      <input_port name="input"/>
      <input_port name="buffer"/>
    </Condition>
  </TreeNodesModel>
</root>

<root BTCPP_format="4" main_tree_to_execute="Hands">
  <BehaviorTree ID="Hands">
    <Fallback>
      <Sequence name="Use">
        <Pressed input="use"/>
        <Use/>
      </Sequence>
      <Sequence name="Throw a stone">
        <Pressed input="throw"/>
        <Script code="at := aim()"/>
        <Facing target="{at}">
          <Sequence>
            <PlayClip clip="attack-1" until="hit" rate="1.5"/>
            <Throw target="{at}"/>
          </Sequence>
        </Facing>
      </Sequence>
    </Fallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
    <Condition ID="Pressed">
      <input_port name="input"/>
      <input_port name="buffer"/>
    </Condition>
    <Action ID="Throw">
      <input_port name="target"/>
      <input_port name="reach" default="12"/>
      <input_port name="stimulus" default="noise.thrown"/>
      <input_port name="range" default="10"/>
    </Action>
    <Action ID="Use">
      <input_port name="target"/>
      <input_port name="state" default="switched"/>
      <input_port name="pace" default="1"/>
    </Action>
  </TreeNodesModel>
</root>

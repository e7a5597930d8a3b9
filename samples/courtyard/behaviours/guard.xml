<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <Priority name="Keep watch">
      <When if="distance(self, 'thief') &lt; sight &amp;&amp; in_sight('thief')" abort="both">
        <MoveTo target="thief" within="1.5" pace="1.6"/>
      </When>
      <Sequence name="Patrol">
        <FollowRoute until="wait" wait="{pause}"/>
        <LookAround seconds="{pause}"/>
      </Sequence>
    </Priority>
  </BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Guard">
      <inout_port name="sight" type="double" default="6">How far it notices the thief, in metres.</inout_port>
    </SubTree>
    <Action ID="FollowRoute">
      <input_port name="until" default="end"/>
      <output_port name="wait"/>
      <output_port name="action"/>
      <input_port name="route"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Action ID="LookAround">
      <input_port name="seconds" default="3"/>
      <input_port name="angle" default="60"/>
    </Action>
    <Action ID="MoveTo">
      <input_port name="target"/>
      <input_port name="within" default="0.2"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Control ID="Priority"/>
    <Decorator ID="When">
      <input_port name="if" default="true"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

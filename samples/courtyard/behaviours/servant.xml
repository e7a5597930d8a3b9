<root BTCPP_format="4" main_tree_to_execute="Servant">
  <BehaviorTree ID="Servant">
    <Sequence name="Fetch water">
      <MoveTo target="well-side"/>
      <Sleep msec="3000"/>
      <MoveTo target="kitchen"/>
      <LookAround/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="LookAround">
      <input_port name="seconds" default="3"/>
      <input_port name="angle" default="60"/>
    </Action>
    <Action ID="MoveTo">
      <input_port name="target"/>
      <input_port name="within" default="0.2"/>
      <input_port name="pace" default="1"/>
    </Action>
  </TreeNodesModel>
</root>

<root BTCPP_format="4" main_tree_to_execute="Sit">
  <BehaviorTree ID="Sit">
    <Sequence>
      <FindSpot query="queries/own-seat.query" spot="{seat}"/>
      <Use target="{seat}"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="FindSpot">
      <input_port name="query"/>
      <input_port name="target"/>
      <output_port name="spot"/>
    </Action>
    <Action ID="Use">
      <input_port name="target"/>
      <input_port name="state" default="switched"/>
      <input_port name="pace" default="1"/>
    </Action>
  </TreeNodesModel>
</root>

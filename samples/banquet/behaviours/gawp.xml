<root BTCPP_format="4" main_tree_to_execute="Gawp">
  <BehaviorTree ID="Gawp">
    <Sequence>
      <Script code="wonder := player()"/>
      <Facing target="{wonder}">
        <PlayClip clip="look-round"/>
      </Facing>
    </Sequence>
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
  </TreeNodesModel>
</root>

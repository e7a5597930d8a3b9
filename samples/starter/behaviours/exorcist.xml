<root BTCPP_format="4" main_tree_to_execute="Cleanse">
  <BehaviorTree ID="Cleanse">
    <Sequence>
      <Script code="spot := heard_at('scare')"/>
      <MoveTo target="{spot}" within="1" pace="1.8" near_enough="true"/>
      <Repeat num_cycles="2">
        <Sequence>
          <PlayClip clip="bless" until="bless"/>
          <Emit stimulus="blessing" range="3" sound="false"/>
          <PlayClip clip="bless" restart="false"/>
        </Sequence>
      </Repeat>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Emit">
      <input_port name="stimulus" default="noise"/>
      <input_port name="range" default="15"/>
      <input_port name="about"/>
      <input_port name="to"/>
      <input_port name="sound" default="true"/>
    </Action>
    <Action ID="MoveTo">
      <input_port name="target"/>
      <input_port name="within" default="0.2"/>
      <input_port name="pace" default="1"/>
      <input_port name="near_enough" default="false"/>
    </Action>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
  </TreeNodesModel>
</root>

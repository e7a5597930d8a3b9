<root BTCPP_format="4" main_tree_to_execute="Flee">
  <BehaviorTree ID="Flee">
    <Sequence>
      <Emit stimulus="scare" range="16" to="exorcist" sound="false"/>
      <Say topic="scared"/>
      <ForceSuccess>
        <Sequence>
          <FindSpot query="queries/safe-place.query" spot="{haven}"/>
          <MoveTo target="{haven}" within="0.8" pace="2.4"/>
        </Sequence>
      </ForceSuccess>
      <PlayClip clip="crouch"/>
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
    <Action ID="FindSpot">
      <input_port name="query"/>
      <input_port name="target"/>
      <output_port name="spot"/>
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
    <Action ID="Say">
      <input_port name="topic"/>
      <input_port name="about"/>
    </Action>
  </TreeNodesModel>
</root>

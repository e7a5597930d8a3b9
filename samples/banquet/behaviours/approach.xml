<root BTCPP_format="4" main_tree_to_execute="Approach">
  <BehaviorTree ID="Approach">
    <Sequence>
      <Script code="spot := heard_at('lure'); delay := floor(random(100, 700))"/>
      <Sleep msec="{delay}"/>
      <Say topic="curious" about="{spot}" _skipIf="random(0, 1) > 0.5"/>
      <MoveTo target="{spot}" within="0.05"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="MoveTo">
      <input_port name="target"/>
      <input_port name="within" default="0.2"/>
      <input_port name="pace" default="1"/>
      <input_port name="near_enough" default="false"/>
    </Action>
    <Action ID="Say">
      <input_port name="topic"/>
      <input_port name="about"/>
    </Action>
  </TreeNodesModel>
</root>

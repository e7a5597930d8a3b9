<root BTCPP_format="4" main_tree_to_execute="Bark">
  <BehaviorTree ID="Bark">
    <Repeat num_cycles="3">
      <LookAround seconds="0.6" angle="25"/>
    </Repeat>
  </BehaviorTree>
  <BehaviorTree ID="Greet">
    <Fallback>
      <MoveTo target="captain" within="1"/>
      <!-- He is beyond the end of the leash. -->
      <LookAround seconds="1" angle="15"/>
    </Fallback>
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

<root BTCPP_format="4" main_tree_to_execute="Haunt">
  <BehaviorTree ID="Haunt">
    <Sequence>
      <PlaySound file="sounds/chime.wav"/>
      <Lure targets="guest" to="{haunted}" range="10.5" chance="0.5" distance="2.3" step="15"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Lure">
      <input_port name="targets"/>
      <input_port name="to"/>
      <input_port name="stimulus" default="lure"/>
      <input_port name="range" default="8"/>
      <input_port name="chance" default="0.5"/>
      <input_port name="distance" default="1.8"/>
      <input_port name="step" default="30"/>
    </Action>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
  </TreeNodesModel>
</root>

<!-- The nodes that the game's C code supplies. -->
<root BTCPP_format="4">
  <TreeNodesModel>
    <Action ID="Shoot" stand_in="SUCCESS">
      <input_port name="target" type="Place">Where the bolt flies to.</input_port>
      <input_port name="damage" type="double" default="20">The health that a hit takes.</input_port>
    </Action>
  </TreeNodesModel>
</root>

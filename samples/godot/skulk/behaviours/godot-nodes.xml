<!-- Godot writes this file, from the scripts that extend SkulkAction and SkulkCondition. -->
<root BTCPP_format="4">
  <TreeNodesModel>
    <Action ID="FireBolt">
      <input_port name="target" type="Place">Whom to shoot at.</input_port>
      <input_port name="aim_seconds" type="double" default="0.6">How long the guard takes to aim, in seconds.</input_port>
      <input_port name="damage" type="double" default="35.0">The health that a hit takes.</input_port>
    </Action>
  </TreeNodesModel>
</root>

<root BTCPP_format="4" main_tree_to_execute="Loop">
  <BehaviorTree ID="Loop">
    <Fallback>
      <Sequence>
        <Script code="longest := trail_length + 8 * (attribute('level') - 1)"/>
        <Trail targets="folk" length="{longest}" attribute="power" cost="0.4" closes_within="1" caught="{inside}"/>
        <IfThenElse>
          <ScriptCondition code="inside > 0"/>
          <PlaySound file="sounds/chime.wav"/>
          <Script code="change('power', -10); announce('Nobody was inside')"/>
        </IfThenElse>
      </Sequence>
      <Script code="announce('The trail gave out')"/>
    </Fallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
    <Action ID="Trail">
      <input_port name="targets"/>
      <input_port name="stimulus" default="caught"/>
      <input_port name="length" default="30"/>
      <input_port name="closes_within" default="0.8"/>
      <input_port name="attribute"/>
      <input_port name="cost" default="1"/>
      <output_port name="caught"/>
    </Action>
  </TreeNodesModel>
</root>

<root BTCPP_format="4" main_tree_to_execute="Tricks">
  <BehaviorTree ID="Tricks">
    <Fallback>
      <Sequence name="Dash">
        <Pressed input="dash"/>
        <ScriptCondition code="attribute('power') >= 12"/>
        <Cooldown msec="400">
          <Sequence>
            <Script code="change('power', -12)"/>
            <PlaySound file="sounds/swing.wav"/>
            <Dash level="true" targets="folk"/>
          </Sequence>
        </Cooldown>
      </Sequence>
      <Sequence name="Boo">
        <Pressed input="boo"/>
        <ScriptCondition code="attribute('power') >= 5"/>
        <Script code="change('power', -5); reach := boo_range * attribute('level'); shake(0.08 * attribute('level'), 0.4)"/>
        <Emit stimulus="boo" range="{reach}" to="folk" sound="false"/>
        <PlayClip clip="attack-2" rate="1.5"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="Cooldown">
      <input_port name="msec"/>
    </Decorator>
    <Action ID="Dash">
      <input_port name="towards"/>
      <input_port name="level" default="false"/>
      <input_port name="targets"/>
      <input_port name="stimulus" default="caught"/>
      <input_port name="reach" default="1.2"/>
    </Action>
    <Action ID="Emit">
      <input_port name="stimulus" default="noise"/>
      <input_port name="range" default="15"/>
      <input_port name="about"/>
      <input_port name="to"/>
      <input_port name="sound" default="true"/>
    </Action>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
    <Condition ID="Pressed">
      <input_port name="input"/>
      <input_port name="buffer"/>
    </Condition>
  </TreeNodesModel>
</root>

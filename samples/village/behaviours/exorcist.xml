<root BTCPP_format="4" main_tree_to_execute="Cleanse">
  <BehaviorTree ID="Cleanse">
    <Sequence>
      <Script code="spot := heard_at('scare')"/>
      <ForceSuccess>
        <Cooldown msec="5000">
          <Say topic="cleanse" about="{spot}"/>
        </Cooldown>
      </ForceSuccess>
      <ForceSuccess>
        <Sequence>
          <MoveTo target="{spot}" within="1" pace="1.9" near_enough="true"/>
          <PlayClip clip="bless" until="bless"/>
          <MarkGround effect="blessed" at="{spot}" radius="3" seconds="12"/>
          <PlayClip clip="bless" restart="false"/>
        </Sequence>
      </ForceSuccess>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="Cooldown">
      <input_port name="msec"/>
    </Decorator>
    <Action ID="MarkGround">
      <input_port name="effect"/>
      <input_port name="at"/>
      <input_port name="radius" default="3"/>
      <input_port name="seconds" default="10"/>
      <input_port name="targets" default="player"/>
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

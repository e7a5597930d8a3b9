<root BTCPP_format="4" main_tree_to_execute="Butler">
  <BehaviorTree ID="Butler">
    <Priority>
      <When name="Shoo" if="alertness() == 2" abort="both">
        <Sequence>
          <ForceSuccess>
            <Cooldown msec="6000">
              <Sequence>
                <Say topic="spotted"/>
                <PlaySound file="sounds/alarm.wav"/>
              </Sequence>
            </Cooldown>
          </ForceSuccess>
          <Priority>
            <When name="Swat" if="target_distance() &lt; 1.5" abort="lower_priority">
              <Facing>
                <Sequence>
                  <PlayClip clip="attack-1" until="hit"/>
                  <When if="senses_target()">
                    <Strike damage="1" reach="1.5"/>
                  </When>
                  <PlaySound file="sounds/hit.wav"/>
                </Sequence>
              </Facing>
            </When>
            <Chase pace="2.2"/>
          </Priority>
        </Sequence>
      </When>
      <FollowRoute/>
    </Priority>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Chase">
      <input_port name="target"/>
      <input_port name="within" default="1"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="Cooldown">
      <input_port name="msec"/>
    </Decorator>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
    <Action ID="FollowRoute">
      <input_port name="until" default="end"/>
      <output_port name="wait"/>
      <output_port name="action"/>
      <input_port name="route"/>
      <input_port name="pace" default="1"/>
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
    <Control ID="Priority"/>
    <Action ID="Say">
      <input_port name="topic"/>
      <input_port name="about"/>
    </Action>
    <Action ID="Strike">
      <input_port name="targets" default="player"/>
      <input_port name="damage" default="10"/>
      <input_port name="attribute"/>
      <input_port name="effect"/>
      <input_port name="reach" default="1.5"/>
      <input_port name="arc" default="120"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

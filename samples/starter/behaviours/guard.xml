<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <Priority>
      <When name="Fight" if="alertness() == 2" abort="both">
        <Sequence>
          <ForceSuccess>
            <Cooldown msec="8000" name="Raise the alarm">
              <Sequence>
                <Script code="spot := last_known()"/>
                <Say topic="spotted" about="{spot}"/>
                <Emit stimulus="alarm" range="25" about="{spot}" to="guard"/>
              </Sequence>
            </Cooldown>
          </ForceSuccess>
          <ForceSuccess>
            <Priority>
              <When name="Attack" if="target_distance() &lt; 1.7" abort="lower_priority">
                <Facing>
                  <Sequence>
                    <Sequence>
                      <PlayClip clip="attack-1" until="hit"/>
                      <ForceSuccess>
                        <Sequence>
                          <Strike damage="20" reach="1.7"/>
                          <PlaySound file="sounds/hit.wav"/>
                        </Sequence>
                      </ForceSuccess>
                    </Sequence>
                    <PlayClip clip="attack-1" restart="false"/>
                    <Sleep msec="400"/>
                  </Sequence>
                </Facing>
              </When>
              <Chase within="1.2" pace="1.7"/>
            </Priority>
          </ForceSuccess>
        </Sequence>
      </When>
      <When name="Answer an alarm" if="heard('alarm')" abort="lower_priority">
        <Sequence>
          <Script code="spot := heard_at('alarm'); forget('alarm')"/>
          <Say topic="coming" about="{spot}"/>
          <ForceSuccess>
            <MoveTo target="{spot}" within="1.5" pace="1.7" near_enough="true"/>
          </ForceSuccess>
          <LookAround/>
        </Sequence>
      </When>
      <When name="Investigate" if="alertness() == 1 || heard('noise')" abort="lower_priority">
        <Sequence>
          <Script code="spot := alertness() == 1 ? last_known() : heard_at('noise'); forget('noise')"/>
          <ForceSuccess>
            <Cooldown msec="8000">
              <Say topic="wary" about="{spot}"/>
            </Cooldown>
          </ForceSuccess>
          <ForceSuccess>
            <MoveTo target="{spot}" within="1" near_enough="true"/>
          </ForceSuccess>
          <LookAround/>
        </Sequence>
      </When>
      <When name="Put right" if="heard('amiss')" abort="lower_priority">
        <Sequence>
          <Script code="thing := heard_from('amiss'); forget('amiss')"/>
          <Say topic="amiss"/>
          <ForceSuccess>
            <Use target="{thing}" state="expected"/>
          </ForceSuccess>
          <LookAround/>
        </Sequence>
      </When>
      <FollowRoute name="Patrol"/>
      <!-- Without a route, or at the end of one that is walked once. -->
      <Sequence name="Prowl">
        <Wander radius="0"/>
        <LookAround/>
      </Sequence>
      <!-- Without a leash or a territory either. -->
      <Sequence name="Stand watch">
        <LookAround seconds="4"/>
        <Sleep msec="2000"/>
      </Sequence>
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
    <Action ID="Emit">
      <input_port name="stimulus" default="noise"/>
      <input_port name="range" default="15"/>
      <input_port name="about"/>
      <input_port name="to"/>
      <input_port name="sound" default="true"/>
    </Action>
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
    <Action ID="LookAround">
      <input_port name="seconds" default="3"/>
      <input_port name="angle" default="60"/>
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
    <Action ID="Use">
      <input_port name="target"/>
      <input_port name="state" default="switched"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Action ID="Wander">
      <input_port name="radius" default="5"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

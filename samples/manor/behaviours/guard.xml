<root BTCPP_format="4" main_tree_to_execute="Patrol">
  <BehaviorTree ID="Patrol">
    <Fallback>
      <Sequence>
        <FollowRoute until="wait" wait="{pause}" action="{chore}"/>
        <Switch2 variable="{chore}" case_1="rest" case_2="grumble">
          <Sequence>
            <FindSpot query="queries/free-seat.query" spot="{seat}"/>
            <ForceSuccess>
              <Use target="{seat}"/>
            </ForceSuccess>
          </Sequence>
          <Sequence>
            <Say topic="idle"/>
            <LookAround seconds="{pause}"/>
          </Sequence>
          <LookAround seconds="{pause}"/>
        </Switch2>
      </Sequence>
      <Sequence name="Stand watch">
        <Script code="spot := home()"/>
        <ForceSuccess>
          <MoveTo target="{spot}"/>
        </ForceSuccess>
        <LookAround seconds="6" angle="45"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="PutRight">
    <Sequence>
      <Script code="thing := heard_from('amiss'); topic := heard('amiss.loot') ? 'loot' : heard('amiss.door') ? 'door' : 'light'; forget('amiss')"/>
      <Say topic="{topic}" about="{thing}"/>
      <Fallback>
        <Use target="{thing}" state="expected" name="Shut it, or light it"/>
        <Sequence name="Beyond mending">
          <Emit stimulus="alarm" range="16" about="{thing}" to="guard"/>
          <ForceSuccess>
            <MoveTo target="{thing}" within="1.2" near_enough="true"/>
          </ForceSuccess>
        </Sequence>
      </Fallback>
      <LookAround/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Investigate">
    <Sequence>
      <Say topic="wary" about="{spot}"/>
      <Facing target="{spot}">
        <Sleep msec="900"/>
      </Facing>
      <ForceSuccess>
        <MoveTo target="{spot}" within="1.2" near_enough="true"/>
      </ForceSuccess>
      <LookAround/>
      <Say topic="lost"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Respond">
    <Sequence>
      <ForceSuccess>
        <Cooldown msec="10000">
          <Say topic="coming" about="{spot}"/>
        </Cooldown>
      </ForceSuccess>
      <MoveTo target="{spot}" within="2" pace="{run}" near_enough="true"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Search">
    <Sequence>
      <Say topic="search" about="{spot}"/>
      <Repeat num_cycles="2">
        <Sequence>
          <ForceSuccess>
            <Sequence>
              <FindSpot query="queries/search.query" target="{spot}" spot="{nook}"/>
              <MoveTo target="{nook}" within="0.5" pace="1.3"/>
            </Sequence>
          </ForceSuccess>
          <LookAround seconds="2"/>
        </Sequence>
      </Repeat>
      <Say topic="lost"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Hunt">
    <Service interval_msec="500">
      <When name="Raise the alarm" if="senses_target() &amp;&amp; time() > shared('shouted', -9) + 3">
        <Sequence>
          <Script code="spot := last_known(); share('shouted', time())"/>
          <Say topic="spotted" about="{spot}"/>
          <Emit stimulus="alarm" range="22" about="{spot}" to="guard"/>
        </Sequence>
      </When>
      <Priority>
        <When name="Attack, two at a time" if="target_distance() &lt; 2" abort="lower_priority">
          <Sequence>
            <Script code="foe := target()"/>
            <Claim what="attack" on="{foe}" slots="2">
              <Facing>
                <Sequence>
                  <Sequence>
                    <PlayClip clip="attack-1" until="hit"/>
                    <ForceSuccess>
                      <Sequence>
                        <Strike damage="{damage}" reach="1.9"/>
                        <PlaySound file="sounds/hit.wav"/>
                      </Sequence>
                    </ForceSuccess>
                  </Sequence>
                  <PlayClip clip="attack-1" restart="false"/>
                  <Sleep msec="500"/>
                </Sequence>
              </Facing>
            </Claim>
          </Sequence>
        </When>
        <When name="Chase" if="target_distance() >= 2" abort="self">
          <Chase within="1.3" pace="{run}"/>
        </When>
        <Facing name="Wait for a turn">
          <Sleep msec="300"/>
        </Facing>
      </Priority>
    </Service>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Chase">
      <input_port name="target"/>
      <input_port name="within" default="1"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="Claim">
      <input_port name="what"/>
      <input_port name="on"/>
      <input_port name="slots" default="1"/>
    </Decorator>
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
    <Action ID="FindSpot">
      <input_port name="query"/>
      <input_port name="target"/>
      <output_port name="spot"/>
    </Action>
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
    <Control ID="Service">
      <input_port name="interval_msec" default="500"/>
      <input_port name="deviation_msec" default="0"/>
    </Control>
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
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

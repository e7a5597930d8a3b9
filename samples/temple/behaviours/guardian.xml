<root BTCPP_format="4" main_tree_to_execute="Guardian">
  <BehaviorTree ID="Guardian">
    <Priority>
      <When name="Combat" if="alertness() == 2 &amp;&amp; target_distance() &lt; 2.6 &amp;&amp; abs(last_known().y - self.y) &lt; 0.8 &amp;&amp; !lost()" abort="lower_priority">
        <Fallback>
          <Sequence>
            <Script code="victim := target()"/>
            <ScriptCondition code="!affected('freed', victim)"/>
            <Claim what="prey" on="{victim}">
              <Sequence>
                <RaiseEvent event="combat"/>
                <Timeout msec="1200">
                  <MoveTo target="{victim}" within="1.1" pace="2.6"/>
                </Timeout>
                <ScriptCondition code="distance(self, victim) &lt; 1.6"/>
                <Script code="edge := cliff(victim, cliff_reach); broke_free := false"/>
                <Facing target="{victim}">
                  <IfThenElse>
                    <ScriptCondition code="edge != ''"/>
                    <Sequence name="Throw off the cliff">
                      <PlayClip clip="attack-2" until="hit" rate="2"/>
                      <ScriptCondition code="distance(self, victim) &lt; 2"/>
                      <Shove target="{victim}" towards="{edge}" speed="8" lift="6"/>
                      <PlaySound file="sounds/hit.wav"/>
                      <Sleep msec="1200"/>
                    </Sequence>
                    <Sequence name="Grip">
                      <RaiseEvent event="grip"/>
                      <Script code="forget('broken')"/>
                      <Emit stimulus="gripped" range="2" to="player" sound="false"/>
                      <Sleep msec="100"/>
                      <Sleep msec="4000" _while="!heard('broken')"/>
                      <Script code="broke_free = heard('broken')"/>
                    </Sequence>
                  </IfThenElse>
                </Facing>
              </Sequence>
            </Claim>
            <Sequence name="Get up confused" _skipIf="!broke_free">
              <RaiseEvent event="fallen"/>
              <Sleep msec="2500"/>
              <RaiseEvent event="confused"/>
              <Say topic="confused"/>
              <LookAround seconds="2"/>
              <Script code="spot := random_point_near(self, 3)"/>
              <ForceSuccess>
                <MoveTo target="{spot}" pace="0.7"/>
              </ForceSuccess>
            </Sequence>
          </Sequence>
          <Sequence name="Wait its turn">
            <RaiseEvent event="wait"/>
            <Facing>
              <Sleep msec="200"/>
            </Facing>
          </Sequence>
        </Fallback>
      </When>
      <When name="Surrender" if="alertness() == 2 &amp;&amp; target_distance() &lt; 6 &amp;&amp; path_length(self, last_known()) > 1000" abort="both">
        <Sequence>
          <RaiseEvent event="surrender"/>
          <ForceSuccess>
            <Cooldown msec="10000">
              <Say topic="surrender"/>
            </Cooldown>
          </ForceSuccess>
          <Facing>
            <Sleep msec="5000"/>
          </Facing>
        </Sequence>
      </When>
      <When name="Pursue" if="alertness() == 2 || suspicion >= 3" abort="both">
        <Sequence>
          <RaiseEvent event="pursue"/>
          <ForceSuccess>
            <Cooldown msec="10000">
              <Sequence>
                <Say topic="spotted"/>
                <PlaySound file="sounds/alarm.wav"/>
              </Sequence>
            </Cooldown>
          </ForceSuccess>
          <ForceSuccess>
            <IfThenElse>
              <ScriptCondition code="alertness() == 2"/>
              <Chase within="1.2" pace="2.4"/>
              <MoveTo target="{spot}" within="1" pace="2.4" near_enough="true"/>
            </IfThenElse>
          </ForceSuccess>
          <Script code="suspicion = 0"/>
        </Sequence>
      </When>
      <When name="Suspicious" if="heard('noise')" abort="lower_priority">
        <Sequence>
          <RaiseEvent event="suspicious"/>
          <Script code="spot := heard_at('noise'); forget('noise'); suspicion += 1"/>
          <Say topic="wary"/>
          <ForceSuccess>
            <MoveTo target="{spot}" within="1" near_enough="true"/>
          </ForceSuccess>
          <LookAround seconds="2"/>
          <Script code="spot := random_point_near(self, 3)"/>
          <ForceSuccess>
            <MoveTo target="{spot}" pace="0.7"/>
          </ForceSuccess>
          <LookAround seconds="2"/>
        </Sequence>
      </When>
      <When name="Alert" if="alertness() == 1" abort="both">
        <Sequence>
          <RaiseEvent event="alert"/>
          <Facing>
            <Sleep msec="600"/>
          </Facing>
          <LookAround seconds="2.5" angle="45"/>
        </Sequence>
      </When>
      <Sequence name="Patrol">
        <RaiseEvent event="patrol"/>
        <Fallback>
          <FollowRoute/>
          <LookAround/>
        </Fallback>
      </Sequence>
    </Priority>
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
    <Action ID="RaiseEvent">
      <input_port name="event"/>
    </Action>
    <Action ID="Say">
      <input_port name="topic"/>
      <input_port name="about"/>
    </Action>
    <Action ID="Shove">
      <input_port name="target"/>
      <input_port name="towards"/>
      <input_port name="speed" default="7"/>
      <input_port name="lift" default="5"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

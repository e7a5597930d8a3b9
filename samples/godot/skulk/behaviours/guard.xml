<root BTCPP_format="4" main_tree_to_execute="Guard">
  <include path="godot-nodes.xml"/>
  <BehaviorTree ID="Guard">
    <Priority>
      <When name="Fight" if="alertness() == 2" abort="both">
        <Sequence>
          <ForceSuccess>
            <Cooldown msec="8000" name="Raise the alarm">
              <Sequence>
                <Script code="spot := last_known()"/>
                <Say topic="spotted"/>
                <Emit stimulus="alarm" range="20" about="{spot}" to="guard"/>
              </Sequence>
            </Cooldown>
          </ForceSuccess>
          <ForceSuccess>
            <Priority>
              <When name="Shoot" if="target_distance() &lt; 9" abort="both">
                <Facing>
                  <Sequence>
                    <Script code="foe := target()"/>
                    <FireBolt target="{foe}"/>
                    <PlayClip clip="attack-1"/>
                  </Sequence>
                </Facing>
              </When>
              <Chase within="1.5" pace="2.2"/>
            </Priority>
          </ForceSuccess>
        </Sequence>
      </When>
      <When name="Answer an alarm" if="heard('alarm')" abort="lower_priority">
        <Sequence>
          <Script code="spot := heard_at('alarm'); forget('alarm')"/>
          <ForceSuccess>
            <MoveTo target="{spot}" within="1.5" pace="2.2" near_enough="true"/>
          </ForceSuccess>
          <LookAround/>
        </Sequence>
      </When>
      <When name="Investigate" if="alertness() == 1 || heard('noise')" abort="lower_priority">
        <Sequence>
          <Script code="spot := alertness() == 1 ? last_known() : heard_at('noise'); forget('noise')"/>
          <ForceSuccess>
            <Cooldown msec="8000">
              <Say topic="wary"/>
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
    </Priority>
  </BehaviorTree>
</root>

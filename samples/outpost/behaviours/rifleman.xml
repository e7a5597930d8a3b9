<root BTCPP_format="4" main_tree_to_execute="Patrol">
  <include path="drills.xml"/>
  <BehaviorTree ID="Patrol">
    <Fallback>
      <FollowRoute/>
      <Sequence name="Stand watch">
        <MoveTo target="= home()" near_enough="true"/>
        <LookAround seconds="6" angle="40"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Mourn">
    <Sequence>
      <Say topic="body" about="{spot}"/>
      <MoveTo target="{spot}" within="1.5" pace="1.8" near_enough="true"/>
      <Emit stimulus="body.dead" range="25" about="{spot}" to="garrison"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Search">
    <Sequence>
      <Say topic="search"/>
      <Timeout msec="30000">
        <SearchArea around="{spot}" radius="11" pace="1.4"/>
      </Timeout>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Fight">
    <Service interval_msec="500">
      <Script name="Has the target moved?" code="moved := distance(last_known(), anchor) > 2; settled = moved ? time() : settled; anchor = moved ? last_known() : anchor"/>
      <Priority>
        <When name="Dodge" if="since('grenade') &lt; 1" abort="lower_priority">
          <SubTree ID="Dodge"/>
        </When>
        <When name="Flush out" if="time() - settled > patience &amp;&amp; time() > shared('next_grenade', 0) &amp;&amp; ammo('grenade') > 0" abort="lower_priority">
          <Claim what="grenade">
            <Sequence>
              <Script code="share('next_grenade', time() + 1)"/>
              <ScriptCondition name="Is there an arc?" code="can_hit('grenade') &amp;&amp; friend_in_line('grenade') == ''"/>
              <Script code="share('next_grenade', time() + 10)"/>
              <Say topic="grenade"/>
              <PlayClip clip="throw" until="release"/>
              <FireWeapon weapon="grenade"/>
            </Sequence>
          </Claim>
        </When>
        <When name="Flank" if="flanks &amp;&amp; time() > next_flank &amp;&amp; holders('flank') == 0" abort="lower_priority">
          <Sequence>
            <Script code="next_flank = time() + 5"/>
            <Claim what="flank">
              <Sequence>
                <FindSpot query="queries/flank.query" spot="{side}"/>
                <Say topic="flank"/>
                <TakeCover spot="{side}" pace="2.2">
                  <Repeat num_cycles="4">
                    <SubTree ID="FromCover"/>
                  </Repeat>
                </TakeCover>
              </Sequence>
            </Claim>
          </Sequence>
        </When>
        <SubTree ID="Engage"/>
      </Priority>
    </Service>
  </BehaviorTree>
  <BehaviorTree ID="FallBack">
    <Sequence>
      <Say topic="retreat"/>
      <MoveTo target="rally" within="3" pace="2.2"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Hold">
    <Priority>
      <When name="Defend" if="alertness() == 2 &amp;&amp; target_distance() &lt; 14" abort="lower_priority">
        <FireWeapon weapon="carbine"/>
      </When>
      <Facing target="door">
        <Sleep msec="1000"/>
      </Facing>
    </Priority>
  </BehaviorTree>
</root>

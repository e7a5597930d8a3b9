<root BTCPP_format="4" main_tree_to_execute="Ranger">
  <BehaviorTree ID="Ranger">
    <Service interval_msec="50">
      <Script name="Sprint or crouch" code="gait(held('crouch') ? 0.45 : held('sprint') ? 1.5 : 1, held('crouch') ? 0 : 1, held('crouch'))"/>
      <Fallback>
        <Sequence name="Fire">
          <Pressed input="attack"/>
          <FireWeapon weapon="rifle" target="= aim()"/>
        </Sequence>
        <Sequence name="Grenade">
          <Pressed input="throw"/>
          <PlayClip clip="throw" until="release" rate="1.5"/>
          <FireWeapon weapon="grenade" target="= aim()"/>
        </Sequence>
        <Sequence name="Reload">
          <Pressed input="reload"/>
          <ReloadWeapon weapon="rifle"/>
        </Sequence>
        <Sequence name="Revive, or use">
          <Pressed input="use"/>
          <Fallback>
            <Revive within="2"/>
            <Use/>
          </Fallback>
        </Sequence>
      </Fallback>
    </Service>
  </BehaviorTree>
</root>

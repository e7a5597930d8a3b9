<root BTCPP_format="4" main_tree_to_execute="FromCover">
  <BehaviorTree ID="FromCover">
    <Sequence>
      <Sleep name="Keep down" msec="= since('near_miss') &lt; 1 ? 1800 : holders('flank') > 0 ? 400 : 1000"/>
      <Fallback>
        <When name="Reload" if="ammo('carbine') &lt; 3">
          <ReloadWeapon weapon="carbine"/>
        </When>
        <Peek>
          <Sequence>
            <Sleep name="Look" msec="300"/>
            <Fallback>
              <When name="Aim" if="senses_target()">
                <FireWeapon weapon="carbine"/>
              </When>
              <When name="Suppress" if="holders('flank') > 0">
                <Sequence>
                  <ForceSuccess>
                    <Cooldown msec="6000">
                      <Say topic="suppress"/>
                    </Cooldown>
                  </ForceSuccess>
                  <FireWeapon weapon="carbine" target="= last_known() + vec(0, 0.3, 0)"/>
                </Sequence>
              </When>
              <Sleep name="Watch" msec="700"/>
            </Fallback>
          </Sequence>
        </Peek>
      </Fallback>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Engage">
    <Fallback>
      <TakeCover within="10" pace="2">
        <Repeat num_cycles="-1">
          <SubTree ID="FromCover"/>
        </Repeat>
      </TakeCover>
      <When name="In the open" if="senses_target()">
        <FireWeapon weapon="carbine"/>
      </When>
      <Timeout name="Close in" msec="1200">
        <Chase within="5" pace="1.6"/>
      </Timeout>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Dodge">
    <Sequence>
      <Say topic="dodge"/>
      <FindSpot query="queries/away.query" danger="= heard_at('grenade')" spot="{refuge}"/>
      <MoveTo target="{refuge}" pace="2"/>
    </Sequence>
  </BehaviorTree>
</root>

<root BTCPP_format="4" main_tree_to_execute="Companion">
  <include path="drills.xml"/>
  <BehaviorTree ID="Companion">
    <Priority>
      <When name="Dodge" if="since('grenade') &lt; 1" abort="lower_priority">
        <SubTree ID="Dodge"/>
      </When>
      <When name="Revive" if="nearest_downed(40) != ''" abort="lower_priority">
        <Sequence>
          <Say topic="revive"/>
          <Revive within="40" pace="1.3"/>
        </Sequence>
      </When>
      <When name="Out of the line of fire" if="alive(player()) &amp;&amp; distance(self, player()) &lt; 12 &amp;&amp; speed(player()) &lt; 0.5 &amp;&amp; angle_to(self, player()) &lt; 20" abort="lower_priority">
        <Sequence>
          <FindSpot query="queries/aside.query" shooter="= player()" spot="{aside}"/>
          <MoveTo target="{aside}" pace="1.3"/>
        </Sequence>
      </When>
      <When name="Shoot" if="alertness() == 2 &amp;&amp; senses_target() &amp;&amp; distance(self, player()) &lt; 7 &amp;&amp; friend_in_line('carbine') == ''" abort="lower_priority">
        <FireWeapon weapon="carbine"/>
      </When>
      <KeepFormation shape="wedge" spacing="2.2"/>
      <Sleep msec="500"/>
    </Priority>
  </BehaviorTree>
</root>

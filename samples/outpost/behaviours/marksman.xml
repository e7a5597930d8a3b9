<root BTCPP_format="4" main_tree_to_execute="Marksman">
  <BehaviorTree ID="Marksman">
    <Priority>
      <When name="Shoot" if="alertness() == 2 &amp;&amp; senses_target()" abort="lower_priority">
        <Sequence>
          <FireWeapon weapon="carbine"/>
          <Sleep msec="900"/>
        </Sequence>
      </When>
      <When name="Turn to it" if="since('noise') &lt; 3 || since('hurt') &lt; 3">
        <Facing target="= heard_at(since('hurt') &lt; 3 ? 'hurt' : 'noise')">
          <Sleep msec="1000"/>
        </Facing>
      </When>
      <LookAround seconds="3" angle="35"/>
    </Priority>
  </BehaviorTree>
</root>

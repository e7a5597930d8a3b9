<root BTCPP_format="4" main_tree_to_execute="Raider">
  <include path="drills.xml"/>
  <BehaviorTree ID="Raider">
    <Priority>
      <When name="Dodge" if="since('grenade') &lt; 1" abort="lower_priority">
        <SubTree ID="Dodge"/>
      </When>
      <When name="Fight" if="alertness() == 2" abort="both">
        <SubTree ID="Engage"/>
      </When>
      <Sequence name="Storm the yard">
        <MoveTo target="yard" within="4" pace="1.4"/>
        <LookAround seconds="3"/>
      </Sequence>
    </Priority>
  </BehaviorTree>
</root>

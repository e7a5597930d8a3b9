<root BTCPP_format="4" main_tree_to_execute="Roam">
  <BehaviorTree ID="Roam">
    <Fallback>
      <FollowRoute/>
      <!-- Within its leash or territory, or else near where it started. -->
      <Sequence name="Stroll">
        <Wander/>
        <Script code="rest := random(0.5, 2.5)"/>
        <LookAround seconds="{rest}" angle="30"/>
      </Sequence>
      <Sleep msec="500"/>
    </Fallback>
  </BehaviorTree>
</root>

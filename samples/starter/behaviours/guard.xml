<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <Fallback>
      <FollowRoute name="Patrol"/>
      <!-- Without a route, or at the end of one that is walked once. -->
      <Sequence name="Prowl">
        <Wander radius="0"/>
        <LookAround/>
      </Sequence>
      <!-- Without a leash or a territory either. -->
      <Sequence name="Stand watch">
        <LookAround seconds="4"/>
        <Sleep msec="2000"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>

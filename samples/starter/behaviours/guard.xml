<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <Fallback>
      <Sequence name="Patrol">
        <FollowRoute until="wait" wait="{pause}"/>
        <LookAround seconds="{pause}"/>
      </Sequence>
      <!-- Without a route, or at the end of one that is walked once. -->
      <Sequence name="Stand watch">
        <LookAround seconds="4"/>
        <Sleep msec="2000"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
</root>

<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback name="Keep watch">
      <Sequence name="Challenge">
        <ScriptCondition name="Thief in sight" code="distance(self, 'thief') &lt; 6 &amp;&amp; in_sight('thief')"/>
        <MoveTo target="thief" within="1.5" pace="1.6"/>
      </Sequence>
      <Sequence name="Patrol">
        <FollowRoute until="wait" wait="{pause}"/>
        <LookAround seconds="{pause}"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>
</root>

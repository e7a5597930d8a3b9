<root BTCPP_format="4" main_tree_to_execute="Servant">
  <BehaviorTree ID="Servant">
    <Sequence name="Fetch water">
      <MoveTo target="well-side"/>
      <Sleep msec="3000"/>
      <MoveTo target="kitchen"/>
      <LookAround/>
    </Sequence>
  </BehaviorTree>
</root>

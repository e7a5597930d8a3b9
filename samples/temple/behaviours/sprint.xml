<root BTCPP_format="4" main_tree_to_execute="Sprint">
  <BehaviorTree ID="Sprint">
    <Script code="speed() > 1 ? affect('winded') : 0"/>
  </BehaviorTree>
</root>

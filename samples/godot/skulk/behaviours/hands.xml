<root BTCPP_format="4" main_tree_to_execute="Hands">
  <BehaviorTree ID="Hands">
    <Sequence>
      <Pressed input="use"/>
      <Use/>
    </Sequence>
  </BehaviorTree>
</root>

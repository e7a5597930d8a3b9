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
  <TreeNodesModel>
    <Action ID="FollowRoute">
      <input_port name="until" default="end"/>
      <output_port name="wait"/>
      <output_port name="action"/>
      <input_port name="route"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Action ID="LookAround">
      <input_port name="seconds" default="3"/>
      <input_port name="angle" default="60"/>
    </Action>
    <Action ID="Wander">
      <input_port name="radius" default="5"/>
      <input_port name="pace" default="1"/>
    </Action>
  </TreeNodesModel>
</root>

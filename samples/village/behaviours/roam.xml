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

<root BTCPP_format="4" main_tree_to_execute="Sentry">
  <include path="game-nodes.xml"/>
  <BehaviorTree ID="Sentry">
    <Priority>
      <When name="Fight" if="alertness() == 2 &amp;&amp; senses_target()" abort="both">
        <Facing>
          <Sequence>
            <Script code="foe := target()"/>
            <Shoot target="{foe}"/>
            <Sleep msec="600"/>
          </Sequence>
        </Facing>
      </When>
      <When name="Search" if="alertness() &gt; 0 || heard('noise')" abort="lower_priority">
        <Sequence>
          <Script code="spot := alertness() &gt; 0 ? last_known() : heard_at('noise'); forget('noise')"/>
          <ForceSuccess>
            <MoveTo target="{spot}" within="1.5" pace="1.5" near_enough="true"/>
          </ForceSuccess>
          <LookAround/>
        </Sequence>
      </When>
      <FollowRoute name="Patrol"/>
    </Priority>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
    <Action ID="FollowRoute"/>
    <Action ID="LookAround"/>
    <Action ID="MoveTo">
      <input_port name="target"/>
      <input_port name="within" default="0.2"/>
      <input_port name="pace" default="1"/>
      <input_port name="near_enough" default="false"/>
    </Action>
    <Control ID="Priority"/>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

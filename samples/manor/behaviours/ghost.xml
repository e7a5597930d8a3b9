<root BTCPP_format="4" main_tree_to_execute="Warning">
  <BehaviorTree ID="Warning">
    <Sequence>
      <Say topic="warning"/>
      <Sleep msec="3000"/>
      <Despawn/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Scene">
    <Sequence>
      <FollowRoute until="wait" action="{gesture}"/>
      <ForceSuccess>
        <When if="visible()">
          <Say topic="lament"/>
        </When>
      </ForceSuccess>
      <PlayClip clip="{gesture}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Broken">
    <Sequence>
      <Say topic="startled"/>
      <Sleep msec="1200"/>
      <Despawn/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Despawn"/>
    <Action ID="FollowRoute">
      <input_port name="until" default="end"/>
      <output_port name="wait"/>
      <output_port name="action"/>
      <input_port name="route"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
    <Action ID="Say">
      <input_port name="topic"/>
      <input_port name="about"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

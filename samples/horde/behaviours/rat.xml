<root BTCPP_format="4" main_tree_to_execute="Rat">
  <BehaviorTree ID="Rat">
    <Priority>
      <When name="Hunt" if="target() != ''" abort="both">
        <ForceSuccess>
          <Priority>
            <When name="Attack" if="target_distance() &lt; 0.9" abort="lower_priority">
              <Facing>
                <Sequence>
                  <Sequence>
                    <PlayClip clip="attack-1" until="hit"/>
                    <ForceSuccess>
                      <Strike damage="3" reach="0.9"/>
                    </ForceSuccess>
                  </Sequence>
                  <PlayClip clip="attack-1" restart="false"/>
                  <Sleep msec="600"/>
                </Sequence>
              </Facing>
            </When>
            <Chase within="0.6" pace="1"/>
          </Priority>
        </ForceSuccess>
      </When>
      <Sequence name="With no player">
        <ForceSuccess>
          <Fallback>
            <FollowRoute/>
            <Wander radius="3" pace="0.4"/>
          </Fallback>
        </ForceSuccess>
        <Sleep msec="500"/>
      </Sequence>
    </Priority>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Chase">
      <input_port name="target"/>
      <input_port name="within" default="1"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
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
    <Control ID="Priority"/>
    <Action ID="Strike">
      <input_port name="targets" default="player"/>
      <input_port name="damage" default="10"/>
      <input_port name="attribute"/>
      <input_port name="effect"/>
      <input_port name="reach" default="1.5"/>
      <input_port name="arc" default="120"/>
    </Action>
    <Action ID="Wander">
      <input_port name="radius" default="5"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

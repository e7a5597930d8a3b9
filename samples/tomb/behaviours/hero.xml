<root BTCPP_format="4" main_tree_to_execute="Arms">
  <BehaviorTree ID="Arms">
    <Fallback>
      <When name="The other attack goes first" if="!playing('attack-1')">
        <Sequence name="Attack">
          <Pressed input="attack" buffer="0.4"/>
          <Script code="at := aim()"/>
          <Facing target="{at}">
            <Sequence>
              <PlaySound file="sounds/swing.wav"/>
              <Sequence>
                <PlayClip clip="attack-1" until="hit" rate="1.5"/>
                <ForceSuccess>
                  <Sequence>
                    <Strike targets="foe" damage="{chop}" reach="2.4" arc="90" effect="staggered"/>
                    <PlaySound file="sounds/hit.wav"/>
                  </Sequence>
                </ForceSuccess>
              </Sequence>
            </Sequence>
          </Facing>
        </Sequence>
      </When>
      <Sequence name="Sweep">
        <Pressed input="sweep" buffer="0.4"/>
        <Script code="at := aim()"/>
        <Facing target="{at}">
          <Sequence>
            <PlaySound file="sounds/swing.wav"/>
            <Sequence>
              <PlayClip clip="attack-2" until="hit" rate="1.5"/>
              <ForceSuccess>
                <Sequence>
                  <Strike targets="foe" damage="{sweep}" reach="1.9" arc="300"/>
                  <PlaySound file="sounds/hit.wav"/>
                </Sequence>
              </ForceSuccess>
            </Sequence>
          </Sequence>
        </Facing>
      </Sequence>
      <Sequence name="Attack">
        <Pressed input="attack" buffer="0.4"/>
        <Script code="at := aim()"/>
        <Facing target="{at}">
          <Sequence>
            <PlaySound file="sounds/swing.wav"/>
            <Sequence>
              <PlayClip clip="attack-1" until="hit" rate="1.5"/>
              <ForceSuccess>
                <Sequence>
                  <Strike targets="foe" damage="{chop}" reach="2.4" arc="90" effect="staggered"/>
                  <PlaySound file="sounds/hit.wav"/>
                </Sequence>
              </ForceSuccess>
            </Sequence>
          </Sequence>
        </Facing>
      </Sequence>
      <Sequence name="Use">
        <Pressed input="use"/>
        <Use/>
      </Sequence>
    </Fallback>
  </BehaviorTree>
  <BehaviorTree ID="Sprint">
    <Sequence>
      <Script code="speed() > 0.5 ? change('stamina', -5) : 0"/>
      <Sleep msec="150"/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
    <Condition ID="Pressed">
      <input_port name="input"/>
      <input_port name="buffer" default="0.3"/>
    </Condition>
    <Action ID="Strike">
      <input_port name="targets" default="player"/>
      <input_port name="damage" default="10"/>
      <input_port name="attribute"/>
      <input_port name="effect"/>
      <input_port name="reach" default="1.5"/>
      <input_port name="arc" default="120"/>
    </Action>
    <Action ID="Use">
      <input_port name="target"/>
      <input_port name="state" default="switched"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>

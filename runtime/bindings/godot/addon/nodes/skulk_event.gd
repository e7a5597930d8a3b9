class_name SkulkEvent
extends RefCounted
## Something that happened in a step of a [SkulkWorld].
##
## [signal SkulkWorld.event_occurred] gives every event. The common ones also have signals of
## their own, on the world and on each [SkulkAgent].

## What happened, and what [member name], [member detail] and [member number] then hold.
enum Kind {
	REACH, ## The agent reached point [member number] of the route [member name].
	UNREACHABLE, ## It found no path to that point.
	ACTION, ## It began that point's action, which is [member detail].
	STUCK, ## It got nowhere for a while, and gave up its walk.
	FAULT, ## Its brain stopped. [member detail] says why.
	SPAWN, ## It was spawned. [member name] is the spawner, if any.
	DESPAWN, ## It left the level.
	NOTIFY, ## Its clip [member detail] passed the notify [member name].
	ALERTNESS, ## Its alertness to [member other] became [member number].
	HEAR, ## It got the stimulus [member name] from [member other].
	HURT, ## It lost some of the attribute [member name] to [member other].
	DIE, ## It died. [member other] is the attacker.
	SAY, ## It said [member detail], on the topic [member name], for [member number] steps.
	SOUND, ## The file [member name] is to be played. [member detail] is the object, if any.
	SIGNAL, ## The object [member name] gave the signal [member detail].
	RESULT, ## The game ended with the outcome [member number] and the verdict [member detail].
	LINK_START, ## It began a link of the kind [member detail], which ends at [member position].
	LINK_END, ## It came off that link.
	PARTIAL_PATH, ## No whole path leads to its goal, and it goes as near as it can.
	OVERFLOW, ## Something was dropped for lack of room. [member detail] says what.
	DOWNED, ## It fell, and dies later unless it is revived. [member other] is the attacker.
	REVIVE, ## It was revived by [member other].
}

## What happened.
var kind: Kind
## Whom it happened to. May be [code]null[/code].
var agent: SkulkAgent
## The target, source or attacker. May be [code]null[/code].
var other: SkulkAgent
## See [enum Kind].
var number: int
## See [enum Kind].
var name: String
## See [enum Kind].
var detail: String
## Where it happened.
var position: Vector3

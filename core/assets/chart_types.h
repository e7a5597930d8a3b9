#pragma once

#include "core/assets/element.h"
#include "core/assets/tree_types.h"
#include "core/schema/type.h"

namespace skulk {

// The W3C SCXML elements that Skulk runs. Other elements are preserved unchanged.

inline constexpr Colour state_colour{0x7fb2ff};

/// Base for anything that a transition can target, including history states.
struct StateType : TypeDecl {
  using TypeDecl::TypeDecl;
  prop::Id id{this, "id", {.help = "The state's name, which must be unique in the chart."}};
};

/// A state that can be active (unlike a history state), and so can play an animation.
struct PlayingStateType : StateType {
  using StateType::StateType;
  prop::Member play{this,
                    "skulk:play",
                    {.label = "Plays",
                     .of = "motion",
                     .help = "A clip or a blend that the agent plays while this state is active."}};
};

struct PlainStateType : PlayingStateType {
  PlainStateType()
      : PlayingStateType(
            {.tag = "state",
             .label = "State",
             .icon = "state",
             .colour = state_colour,
             .help = "Something that the agent is doing. If it holds states, one of those is active at "
                     "a time."}) {}
  prop::State initial{
      this,
      "initial",
      {.help = "The child state that this state starts in. Without one, it starts in its first child."}};
};
SKULK_TYPE(PlainStateType, state_type);

SKULK_TYPE(PlayingStateType, parallel_type,
           {.tag = "parallel",
            .label = "Parallel state",
            .icon = "parallel",
            .colour = Colour{0xc7a6f0},
            .help = "A state whose child states are all active at the same time."});
SKULK_TYPE(PlayingStateType, final_type,
           {.tag = "final",
            .label = "Final state",
            .icon = "final",
            .colour = Colour{0x5ed3c4},
            .help = "A state that finishes its parent, and raises done.state.ID with the parent's id. At the "
                    "top level, it ends the chart."});

struct HistoryType : StateType {
  HistoryType()
      : StateType({.tag = "history",
                   .label = "History",
                   .icon = "history",
                   .colour = Colour{0xf0a070},
                   .help = "Returns to the state that was active when its parent was last left. Its own "
                           "transition is taken if the parent has not been active yet."}) {}
  enum class Depth : std::uint8_t { shallow, deep };
  prop::Choice<Depth> depth{this,
                            "type",
                            {.default_value = "shallow",
                             .choices = {"shallow", "deep"},
                             .help = "What the history remembers: shallow is only the parent's active child, "
                                     "and deep is every level below."}};
};
SKULK_TYPE(HistoryType, history_type);

SKULK_TYPE(TypeDecl, initial_type,
           {.tag = "initial",
            .label = "Initial",
            .icon = "point",
            .help = "Marks where its parent state starts: at the target of this element's transition."});

struct TransitionType : TypeDecl {
  TransitionType()
      : TypeDecl({.tag = "transition",
                  .label = "Transition",
                  .icon = "transition",
                  .help = "Leads from one state to another on an event or a condition. If several are "
                          "enabled, the innermost state's first is taken."}) {}
  enum class Kind : std::uint8_t { external, internal };
  prop::Event event{this,
                    "event",
                    {.help = "The events that trigger the transition: 'hear' covers 'hear.step' too, and * "
                             "covers any. Without one, it is taken as soon as its condition holds."}};
  prop::Script condition{
      this,
      "cond",
      {.label = "Condition", .help = "The transition is taken only if this condition is true."}};
  prop::State target{
      this,
      "target",
      {.help = "The state that the transition leads to. Without one, the transition only runs its actions."}};
  prop::Choice<Kind> kind{this,
                          "type",
                          {.default_value = "external",
                           .choices = {"external", "internal"},
                           .help = "An internal transition goes to a state inside its own state without "
                                   "leaving that state. An external one leaves and re-enters it."}};
  prop::Number fade{this,
                    "skulk:fade",
                    {.label = "Fade",
                     .unit = "s",
                     .min = 0,
                     .max = 10,
                     .help = "How long the target state's clip takes to fade in. Without one, the clip's own "
                             "fade time is used."}};
};
SKULK_TYPE(TransitionType, transition_type);

SKULK_TYPE(TypeDecl, on_entry_type,
           {.tag = "onentry",
            .label = "On entry",
            .icon = "script",
            .help = "The actions that run when its state is entered."});
SKULK_TYPE(TypeDecl, on_exit_type,
           {.tag = "onexit",
            .label = "On exit",
            .icon = "script",
            .help = "The actions that run when its state is left."});

struct RaiseType : TypeDecl {
  RaiseType()
      : TypeDecl({.tag = "raise",
                  .label = "Raise",
                  .icon = "event",
                  .sentence = "raise {event}",
                  .help = "Gives the chart an event, ahead of those that were sent."}) {}
  prop::Event event{
      this, "event", {.default_value = "alarm", .required = true, .help = "The name of the event to raise."}};
};
SKULK_TYPE(RaiseType, raise_type);

struct SendType : TypeDecl {
  SendType()
      : TypeDecl({.tag = "send",
                  .label = "Send",
                  .icon = "clock",
                  .sentence = "send {event}[{eventexpr}][ after {delay}][ after {delayexpr}]",
                  .help = "Gives the chart an event later."}) {}
  prop::Event event{this, "event", {.help = "The name of the event to send."}};
  prop::Text delay{
      this, "delay", {.help = "How long to wait before the event arrives, such as 2s or 500ms."}};
  prop::Text id{this, "id", {.help = "A name for this Send, so that a Cancel can take it back."}};
  prop::Script event_expression{
      this,
      "eventexpr",
      {.listed = false, .help = "An expression that gives the name of the event to send."}};
  prop::Script delay_expression{
      this, "delayexpr", {.listed = false, .help = "An expression for the delay, in seconds."}};
  prop::Text target{
      this,
      "target",
      {.listed = false, .help = "Where the event goes. With #_internal, the Send acts as a Raise."}};
};
SKULK_TYPE(SendType, send_type);

struct CancelType : TypeDecl {
  CancelType()
      : TypeDecl({.tag = "cancel",
                  .label = "Cancel",
                  .icon = "close",
                  .sentence = "cancel {sendid}[{sendidexpr}]",
                  .help = "Takes back a Send that is still waiting."}) {}
  prop::Text id{this, "sendid", {.label = "Id", .help = "The id of the Send to cancel."}};
  prop::Script id_expression{
      this,
      "sendidexpr",
      {.listed = false, .help = "An expression that gives the id of the Send to cancel."}};
};
SKULK_TYPE(CancelType, cancel_type);

struct AssignType : TypeDecl {
  AssignType()
      : TypeDecl({.tag = "assign",
                  .label = "Assign",
                  .icon = "key",
                  .sentence = "{location} = {expr}",
                  .help = "Sets a blackboard key to a new value."}) {}
  prop::Key key{this,
                "location",
                {.label = "Key",
                 .default_value = "count",
                 .required = true,
                 .writes = true,
                 .help = "The name of the blackboard key to set."}};
  prop::Script value{this,
                     "expr",
                     {.label = "Value",
                      .default_value = "0",
                      .required = true,
                      .help = "An expression that gives the key's new value."}};
};
SKULK_TYPE(AssignType, assign_type);

struct ChartScriptType : TypeDecl {
  ChartScriptType()
      : TypeDecl({.tag = "script",
                  .label = "Script",
                  .icon = "script",
                  .sentence = "{#text}",
                  .help = "Runs a script, which is its text."}) {}
  prop::Script code{this, content_name, {.label = "Code", .help = "Statements, separated by semicolons."}};
};
SKULK_TYPE(ChartScriptType, chart_script_type);

struct LogType : TypeDecl {
  LogType()
      : TypeDecl({.tag = "log",
                  .label = "Log",
                  .icon = "table",
                  .sentence = "log[ {label}][ {expr}]",
                  .help = "Writes a line in the debugger's log."}) {}
  prop::Text words{this, "label", {.help = "The text that the log line starts with."}};
  prop::Script value{
      this, "expr", {.label = "Value", .help = "An expression whose value is logged after the label."}};
};
SKULK_TYPE(LogType, log_type);

struct BranchType : TypeDecl {
  using TypeDecl::TypeDecl;
  prop::Script condition{this,
                         "cond",
                         {.label = "Condition",
                          .default_value = "true",
                          .required = true,
                          .help = "The actions that follow run if this is true."}};
};
SKULK_TYPE(BranchType, if_type,
           {.tag = "if",
            .label = "If",
            .icon = "branch",
            .sentence = "if {cond} …",
            .help = "Holds actions, which an Else if or an Else may divide."});
SKULK_TYPE(
    BranchType, else_if_type,
    {.tag = "elseif", .label = "Else if", .icon = "branch", .help = "Begins another branch of an If."});
SKULK_TYPE(TypeDecl, else_type,
           {.tag = "else", .label = "Else", .icon = "branch", .help = "Begins the last branch of an If."});

inline const std::array<const TypeDecl*, 7> action_types{
    &chart_script_type, &assign_type, &raise_type, &send_type, &cancel_type, &log_type, &if_type};

struct InvokeType : TypeDecl {
  static constexpr std::string_view tree_kind = "behaviortree";
  InvokeType()
      : TypeDecl({.tag = "invoke",
                  .label = "State's tree",
                  .icon = "tree",
                  .help = "Runs a tree while its state is active, on the chart's blackboard. Each result "
                          "raises done.invoke.ID.success or done.invoke.ID.failure."}) {}
  prop::Text kind{
      this, "type", {.listed = false, .help = "The kind of thing to run. Only behaviortree is supported."}};
  prop::Text source{
      this,
      "src",
      {.label = "Tree",
       .of = "trees",
       .help = "A tree file, relative to the chart's. #Name after it chooses one of its trees."}};
  prop::Text id{
      this, "id", {.help = "The ID in the done.invoke.ID events. Without one, the state's id is used."}};
};
SKULK_TYPE(InvokeType, invoke_type);

SKULK_TYPE(TypeDecl, datamodel_type,
           {.tag = "datamodel", .label = "Keys", .icon = "key", .help = "Holds the chart's keys."});
SKULK_TYPE(KeyDeclarationType, data_type, "data", "id", "skulk:type", "expr", PropertyKind::script);

struct ChartType : TypeDecl {
  static constexpr std::string_view own_namespace = "urn:skulk:chart";
  static constexpr std::string_view qt_namespace = "http://www.qt.io/2015/02/scxml-ext";
  ChartType()
      : TypeDecl({.tag = "scxml",
                  .label = "State chart",
                  .icon = "chart",
                  .colour = state_colour,
                  .children = {&state_type,        &parallel_type,   &final_type,     &history_type,
                               &initial_type,      &transition_type, &on_entry_type,  &on_exit_type,
                               &raise_type,        &send_type,       &cancel_type,    &assign_type,
                               &chart_script_type, &log_type,        &if_type,        &else_if_type,
                               &else_type,         &invoke_type,     &datamodel_type, &data_type},
                  .help = "The top element of a chart's file."}) {}
  enum class Binding : std::uint8_t { early, late };
  prop::State initial{
      this,
      "initial",
      {.help = "The state that the chart starts in. Without one, it starts in its first state."}};
  prop::Choice<Binding> binding{
      this,
      "binding",
      {.default_value = "early",
       .choices = {"early", "late"},
       .help = "Whether a state's keys get their values at the start, or when it is first entered."}};
};
SKULK_TYPE(ChartType, chart_type);

inline bool is_state(const TypeDecl* type) {
  return type == &state_type || type == &parallel_type || type == &final_type || type == &history_type;
}
inline bool holds_states(const TypeDecl* type) {
  return type == &state_type || type == &parallel_type || type == &chart_type;
}

}  // namespace skulk

#pragma once

#include "editors/compiler/brains/brain_builder.h"

namespace skulk {

/// A query's generators, filters and scores, in the order of QueryDef::steps.
std::vector<Handle> rows_of_query(const Project& project, Handle query);
/// The query that a FindSpot names, if it is written out and can be read. Otherwise Handle::none.
Handle query_run_by(const Project& project, Handle node);

/// Compiles a query's rows. They read the keys in `scope`. `caller` is the FindSpot whose further attributes
/// set the parameters, or Handle::none for their defaults.
QueryDef compile_query(BrainBuilder& builder, Handle query, Index scope, Handle caller);

/// Checks a query by itself, and compiles it with its defaults. Nothing if it needs a key or a value that
/// only a FindSpot can give.
std::optional<QueryDef> compile_shared_query(Report& report, Handle query, CodeBuilder& code);

/// Only a brain can hold such a query, since a pack keeps code with the brain that runs it.
bool has_code(const QueryDef& query);
/// For a FindSpot that names its query by a key: adds those of the project's that the rules cannot hold.
void add_scripted_queries(BrainBuilder& builder, Index node);

}  // namespace skulk

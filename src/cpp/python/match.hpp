// What the bindings of matches and rooms share.
#pragma once

#include <vector>

#include "python/json.hpp"
#include "python/table.hpp"
#include "table/match.hpp"

CHANFAST_BOXED(chanfast::Match, "Match");

namespace chanfast::python {

template <>
inline py::handle guard_of<Match>(py::handle object) {
    return object;
}

Players to_players(py::handle object, std::string_view name);
py::tuple from_transfers(const std::vector<Transfer>& transfers);

/// The record of a match or a room. It is text first, so that no Python code can run, and deal the
/// next round, while the match is being read.
py::object saved(const auto& source) {
    json::TextWriter out;
    source.write_record(out);
    return written(json::write, json::parse(out.text()));
}

}  // namespace chanfast::python

// The parts of the module, one to a file.
#pragma once

#include "python/boxed.hpp"

namespace chanfast::python {

void bind_cards(py::module_& module);
void bind_rules(py::module_& module);
void bind_hand(py::module_& module);
void bind_score(py::module_& module);
void bind_odds(py::module_& module);
void bind_move(py::module_& module);
void bind_table(py::module_& module);
void bind_phrases(py::module_& module);
void bind_match(py::module_& module);
void bind_room(py::module_& module);
void bind_bots(py::module_& module);
void bind_simulation(py::module_& module);
void bind_batch(py::module_& module);
void bind_generators(py::module_& module);
void bind_capi(py::module_& module);
void bind_eval(py::module_& module);
void bind_players(py::module_& module);
void bind_training(py::module_& module);

}  // namespace chanfast::python

// The catalogue, for chanfast.display.
#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "python/json.hpp"
#include "table/explain.hpp"

namespace chanfast::python {
namespace {

Voice to_voice(py::handle options, py::handle rules) {
    return {to_json(options).object("the options"), rules.is_none() ? nullptr : &to_rules(rules)};
}

}  // namespace

void bind_phrases(py::module_& module) {
    module.def("_explain", [](py::handle subject, py::handle options, py::handle rules) {
        return explain(to_json(subject), to_voice(options, rules));
    });
    module.def("_phrases", [](py::handle options, py::handle rules) {
        return written([&](json::Writer& out) { to_voice(options, rules).write_phrases(out); });
    });
}

}  // namespace chanfast::python

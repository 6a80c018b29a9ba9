// chanfast._core: the module, and how the engine's errors become Python's.
#include <exception>
#include <new>

#include "python/bindings.hpp"
#include "python/convert.hpp"
#include "python/gil.hpp"
#include "python/json.hpp"
#include "table/grounds.hpp"

namespace chanfast::python {
namespace {

py::handle make_error;

void raise(const Error& error) {
    const py::dict details = written(write_particulars, error.particulars);
    if (error.row) details["row"] = *error.row;
    if (error.position) details["position"] = *error.position;
    if (error.fault) details["fault"] = enums().faults[*error.fault];
    const py::object exception =
        make_error(key_of(error.code), error.what(), error.reason, **details);
    py::set_error(py::type::handle_of(exception), exception);
}

void translate_engine_error(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
        raise(error);
    }
}

/// Adds to a class, though it is sealed.
void attach(const py::type& owner, const py::str& name, py::handle value) {
    auto* type = reinterpret_cast<PyTypeObject*>(owner.ptr());
    py::reinterpret_borrow<py::dict>(type->tp_dict)[name] = value;
    PyType_Modified(type);
}

}  // namespace

void translate_exception() noexcept {
    // What is no C++ exception is the end of a daemon thread, in Python code that a call ran.
    if (!std::current_exception()) outsleep_the_process();
    try {
        translate_engine_error(std::current_exception());
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const py::builtin_exception& error) {
        error.set_error();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        py::set_error(PyExc_RuntimeError, error.what());
    }
}

}  // namespace chanfast::python

PYBIND11_MODULE(_core, module, pybind11::mod_gil_not_used()) {
    using namespace chanfast::python;
    module.doc() = "The compiled engine. Use it through the package chanfast.";
    module.attr("__version__") = CHANFAST_VERSION;
    py::register_local_exception_translator(translate_engine_error);
    enums();  // Loaded now, so that no later call can run Python code inside a static's guard.

    make_error = from_types("error");
    module.def("attach", &attach);

    bind_cards(module);
    bind_rules(module);
    bind_hand(module);
    bind_score(module);
    bind_odds(module);
    bind_move(module);
    bind_table(module);
    bind_phrases(module);
    bind_match(module);
    bind_bots(module);
    bind_room(module);
    bind_simulation(module);
    bind_batch(module);
    bind_generators(module);
    bind_capi(module);
    bind_eval(module);
    bind_players(module);
    bind_training(module);
}

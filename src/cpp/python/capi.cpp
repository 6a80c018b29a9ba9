// The C interface for Cython, which takes each function from a capsule that is named by its
// signature, as Cython spells it.
#include <pybind11/pybind11.h>

#include <string>
#include <type_traits>

#include "chanfast.h"
#include "python/bindings.hpp"

namespace chanfast::python {
namespace {

template <class T>
constexpr const char* kTypeName = nullptr;

#define CHANFAST_TYPE(Type) \
    template <>             \
    constexpr const char* kTypeName<Type> = #Type

CHANFAST_TYPE(void);
CHANFAST_TYPE(char);
CHANFAST_TYPE(uint8_t);
CHANFAST_TYPE(int32_t);
CHANFAST_TYPE(uint32_t);
CHANFAST_TYPE(int64_t);
CHANFAST_TYPE(uint64_t);
CHANFAST_TYPE(chanfast_batch);
CHANFAST_TYPE(chanfast_bot);
CHANFAST_TYPE(chanfast_call);
CHANFAST_TYPE(chanfast_error);
CHANFAST_TYPE(chanfast_groups);
CHANFAST_TYPE(chanfast_discard);
CHANFAST_TYPE(chanfast_hand);
CHANFAST_TYPE(chanfast_match);
CHANFAST_TYPE(chanfast_room);
CHANFAST_TYPE(double);
CHANFAST_TYPE(chanfast_move);
CHANFAST_TYPE(chanfast_occasion);
CHANFAST_TYPE(chanfast_packed);
CHANFAST_TYPE(chanfast_rules);
CHANFAST_TYPE(chanfast_score);
CHANFAST_TYPE(chanfast_table);

/// A type up to where a name would go: `int32_t `, `char const *` or `chanfast_table **`.
template <class T>
std::string spell() {
    if constexpr (std::is_pointer_v<T>) {
        return spell<std::remove_pointer_t<T>>() + "*";
    } else {
        static_assert(kTypeName<std::remove_const_t<T>> != nullptr);
        return std::string(kTypeName<std::remove_const_t<T>>) +
               (std::is_const_v<T> ? " const " : " ");
    }
}

std::string signature(const std::string& result, std::initializer_list<std::string> parameters) {
    std::string list;
    for (const std::string& parameter : parameters) {
        list.append(list.empty() ? "" : ", ").append(parameter);
        if (list.back() == ' ') list.pop_back();
    }
    return result + "(" + (list.empty() ? "void" : list) + ")";
}

template <class Result, class... Parameters>
py::capsule capsule_of(Result (*function)(Parameters...)) {
    // A capsule does not copy its name.
    static const std::string kName = signature(spell<Result>(), {spell<Parameters>()...});
    return py::capsule(reinterpret_cast<void*>(function), kName.c_str());
}

}  // namespace

void bind_capi(py::module_& module) {
    module.def("_c_functions", [] {
        py::dict functions;
#define CHANFAST_FUNCTION(name) functions[#name] = capsule_of(name);
#include "chanfast_functions.inc"
        return functions;
    });
}

}  // namespace chanfast::python

// The counts, ids or meld codes of one hand, read with no call into Python.
#pragma once

#include <pybind11/numpy.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "batch/column.hpp"
#include "python/boxed.hpp"

namespace chanfast::python {

class SmallNumbers {
public:
    SmallNumbers() {}  // NOLINT(*-member-init, *-use-equals-default): nothing needs clearing

    /// Returns whether this is a short list, tuple or array whose items are all integers from 0 to
    /// 255, or of the class `melds`.
    bool read(py::handle given, const PyTypeObject* melds = nullptr) {
        if (PyList_CheckExact(given.ptr()) || PyTuple_CheckExact(given.ptr())) {
            const py::scoped_critical_section lock(given);
            PyObject* const* items = PySequence_Fast_ITEMS(given.ptr());
            return fill(PySequence_Fast_GET_SIZE(given.ptr()),
                        [=](Py_ssize_t i) { return value_of(items[i], melds); });
        }
        // By its name, so that NumPy need not be loaded. No class made in Python is a static type.
        PyTypeObject* type = Py_TYPE(given.ptr());
        return PyType_HasFeature(type, Py_TPFLAGS_HEAPTYPE) == 0 &&
               std::strcmp(type->tp_name, "numpy.ndarray") == 0 &&
               read_array(*py::detail::array_proxy(given.ptr()));
    }

    std::span<const std::uint8_t> all() const { return {bytes_.data(), size_}; }

private:
    static constexpr std::uint64_t kNoByte = 256;

    static std::uint64_t value_of(PyObject* item, const PyTypeObject* melds) {
        if (!PyLong_CheckExact(item)) [[unlikely]] {
            if (Py_TYPE(item) == melds) return static_cast<std::uint64_t>(value_in<Meld>(item));
            if (!PyLong_Check(item) || PyBool_Check(item)) return kNoByte;
        }
        const auto* number = reinterpret_cast<PyLongObject*>(item);
#if PY_VERSION_HEX >= 0x030C0000
        if (PyUnstable_Long_IsCompact(number) == 0) return kNoByte;
        return static_cast<std::uint64_t>(PyUnstable_Long_CompactValue(number));
#else
        const auto digits = static_cast<std::uint64_t>(Py_SIZE(item));
        return digits <= 1 ? digits * number->ob_digit[0] : kNoByte;
#endif
    }

    bool read_array(const py::detail::PyArray_Proxy& array) {
        const auto& type = *py::detail::array_descriptor_proxy(array.descr);
        if (array.nd != 1 || type.byteorder == '>') return false;
        const auto as = [this, &array]<class Item>(Item) {
            return fill(
                array.dimensions[0], [data = array.data, step = array.strides[0]](Py_ssize_t i) {
                    return static_cast<std::uint64_t>(batch::load_as<Item>(data + (i * step)));
                });
        };
        switch (type.kind == 'i' || type.kind == 'u' ? type.type : '\0') {
            case 'B': return as(std::uint8_t{});
            case 'b': return as(std::int8_t{});
            case 'H':
            case 'h': return as(short{});
            case 'I':
            case 'i': return as(int{});
            case 'L':
            case 'l': return as(long{});
            case 'Q':
            case 'q': return as(std::int64_t{});
            default: return false;
        }
    }

    template <class Get>
    bool fill(Py_ssize_t size, const Get get) {
        if (size > std::ssize(bytes_)) return false;
        std::uint64_t bits = 0;
        for (Py_ssize_t i = 0; i < size; ++i) {
            const std::uint64_t value = get(i);
            bits |= value;
            bytes_[static_cast<std::size_t>(i)] = static_cast<std::uint8_t>(value);
        }
        size_ = static_cast<std::size_t>(size);
        return bits < kNoByte;
    }

    std::array<std::uint8_t, kKinds> bytes_;
    std::size_t size_ = 0;
};

}  // namespace chanfast::python

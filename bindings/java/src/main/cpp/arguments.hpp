// How each type of parameter in chanfast.h comes from Java.
//
//     a number                     int, long or double
//     a handle                     Handle
//     a pointer to const items     byte[], which is copied and gets a zero after its end
//     a pointer to items to fill   a direct buffer, or an array
//
// Null is NULL. The Java classes see to it that each array and buffer is long enough. Nothing stays
// pinned while the engine works, so a long call never holds up the collector.
#pragma once

#include <jni.h>

#include <concepts>
#include <cstring>
#include <exception>
#include <memory>
#include <vector>

#include "chanfast.h"

namespace chanfast::jni {

/// Unwinds to the JVM, which has an exception pending.
struct Pending : std::exception {};

inline void check(JNIEnv* env) {
    if (env->ExceptionCheck() == JNI_TRUE) throw Pending{};
}

/// Of Handle and Batch. They are set as the library loads.
inline struct Fields {
    jfieldID address;
    jfieldID rows;
    jfieldID cards;
    jfieldID card_columns;
    jfieldID melds;
    jfieldID meld_columns;
    jfieldID packed;
} fields;

template <class T, class... Types>
concept OneOf = (std::same_as<std::remove_const_t<T>, Types> || ...);

template <class T>
concept Opaque = OneOf<T, chanfast_rules, chanfast_packed, chanfast_table, chanfast_match,
                       chanfast_bot, chanfast_room>;

template <class T>
concept Plain = !Opaque<T>;

template <class T>
struct Argument;

template <std::integral T>
struct Argument<T> {
    using Java = std::conditional_t<sizeof(T) == sizeof(jlong), jlong, jint>;
    static constexpr const char* kSignature = sizeof(T) == sizeof(jlong) ? "J" : "I";

    Argument(JNIEnv*, Java given) : value(static_cast<T>(given)) {}
    T get() const { return value; }

    T value;
};

template <>
struct Argument<double> {
    using Java = jdouble;
    static constexpr const char* kSignature = "D";

    Argument(JNIEnv*, Java given) : value(given) {}
    double get() const { return value; }

    double value;
};

template <Opaque T>
T* at_address(jlong address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// It takes the object and not its address, so that the collector cannot free it during the call.
template <Opaque T>
struct Argument<T*> {
    using Java = jobject;
    static constexpr const char* kSignature = "Lchanfast/Handle;";

    Argument(JNIEnv* env, Java given)
        : handle(given == nullptr ? nullptr
                                  : at_address<T>(env->GetLongField(given, fields.address))) {}
    T* get() const { return handle; }

    T* handle;
};

template <Plain T>
    requires std::is_const_v<T>
struct Argument<T*> {
    using Java = jbyteArray;
    static constexpr const char* kSignature = "[B";

    Argument(JNIEnv* env, Java given) {
        if (given == nullptr) return;
        const jsize size = env->GetArrayLength(given);
        items.resize((static_cast<std::size_t>(size) / sizeof(T)) + 1);
        env->GetByteArrayRegion(given, 0, size, reinterpret_cast<jbyte*>(items.data()));
        check(env);
    }
    T* get() const { return items.empty() ? nullptr : items.data(); }

    std::vector<std::remove_const_t<T>> items;
};

/// An array has an element for each number, or for each byte of a struct.
template <Plain T>
struct Argument<T*> {
    using Java = jobject;
    static constexpr const char* kSignature = "Ljava/lang/Object;";

    Argument(JNIEnv* env, Java given) {
        if (given == nullptr) return;
        if (env->GetDirectBufferCapacity(given) >= 0) {
            items = static_cast<T*>(env->GetDirectBufferAddress(given));
            return;
        }
        array = static_cast<jarray>(given);
        const auto length = static_cast<std::size_t>(env->GetArrayLength(array));
        count = std::integral<T> ? length : length / sizeof(T);
        scratch.reset(new T[count]);
        items = scratch.get();
    }
    T* get() const { return items; }

    void copy_back(JNIEnv* env) const {
        if (count == 0) return;
        void* elements = env->GetPrimitiveArrayCritical(array, nullptr);
        if (elements == nullptr) throw std::bad_alloc();
        std::memcpy(elements, items, count * sizeof(T));
        env->ReleasePrimitiveArrayCritical(array, elements, 0);
    }

    T* items = nullptr;
    jarray array = nullptr;
    std::size_t count = 0;
    std::unique_ptr<T[]> scratch;  // NOLINT(*-avoid-c-arrays)
};

template <>
struct Argument<const char**> {
    using Java = jobjectArray;
    static constexpr const char* kSignature = "[[B";

    Argument(JNIEnv* env, Java given) {
        for (jsize i = 0; i < env->GetArrayLength(given); ++i) {
            auto* const text = static_cast<jbyteArray>(env->GetObjectArrayElement(given, i));
            check(env);
            pointers.push_back(texts.emplace_back(env, text).get());
            env->DeleteLocalRef(text);
        }
    }
    const char** get() { return pointers.data(); }

    std::vector<Argument<const char*>> texts;
    std::vector<const char*> pointers;
};

template <>
struct Argument<const chanfast_batch*> {
    using Java = jobject;
    static constexpr const char* kSignature = "Lchanfast/Batch;";

    Argument(JNIEnv* env, Java given) {
        const auto bytes = [&](jfieldID field) {
            return Argument<uint8_t*>(env, env->GetObjectField(given, field)).get();
        };
        jobject packed = env->GetObjectField(given, fields.packed);
        batch = {.rows = env->GetIntField(given, fields.rows),
                 .cards = bytes(fields.cards),
                 .card_columns = env->GetIntField(given, fields.card_columns),
                 .melds = bytes(fields.melds),
                 .meld_columns = env->GetIntField(given, fields.meld_columns),
                 .packed = Argument<const chanfast_packed*>(env, packed).get()};
    }
    const chanfast_batch* get() const { return &batch; }

    chanfast_batch batch{};
};

}  // namespace chanfast::jni

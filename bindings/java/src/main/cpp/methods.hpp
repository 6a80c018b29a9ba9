// Makes a native method of a C function. The method's signature follows from the function's, so the
// JVM refuses the library if Native.java and chanfast.h disagree.
#pragma once

#include <array>
#include <string>
#include <tuple>
#include <utility>

#include "arguments.hpp"
#include "owned.hpp"

namespace chanfast::jni {

inline constexpr const char* kNativeClass = "chanfast/Native";

template <class T>
using InJava = typename T::Java;  // NOLINT(readability-redundant-typename): Clang 14 needs it.

inline jbyteArray new_bytes(JNIEnv* env, const void* data, std::size_t size) {
    jbyteArray bytes = env->NewByteArray(static_cast<jsize>(size));
    check(env);
    env->SetByteArrayRegion(bytes, 0, static_cast<jsize>(size), static_cast<const jbyte*>(data));
    check(env);
    return bytes;
}

/// Has Native.fail throw.
[[noreturn]] inline void fail(JNIEnv* env, const chanfast_error& error) {
    jclass native = env->FindClass(kNativeClass);
    check(env);
    jmethodID method = env->GetStaticMethodID(native, "fail", "(IIJJ[B)V");
    check(env);
    // Each byte of the struct may take six as JSON.
    std::array<char, 8 * sizeof error> json{};
    if (error.status > 0)
        chanfast_error_describe(&error, json.data(), json.size(), nullptr, nullptr);
    const char* const text = json[0] != 0 ? json.data() : error.message;
    if (error.status > 0 && json[0] == 0) throw std::bad_alloc();
    env->CallStaticVoidMethod(native, method, error.status, error.fault, jlong{error.row},
                              jlong{error.position}, new_bytes(env, text, std::strlen(text)));
    throw Pending{};
}

// What a method returns, from the last `kParameters` of its function before the error. `call` takes
// those, and says whether a buffer was large enough.

template <class>
struct Nothing {
    using Java = void;
    static constexpr const char* kSignature = "V";
    static constexpr std::size_t kParameters = 0;

    static void from(JNIEnv*, const auto& call) { call(); }
};

/// A struct comes as its bytes.
template <class T>
struct One {
    using Java = jbyteArray;
    static constexpr const char* kSignature = "[B";
    static constexpr std::size_t kParameters = 1;

    static Java from(JNIEnv* env, const auto& call) {
        T value{};
        call(&value);
        return new_bytes(env, &value, sizeof value);
    }
};

/// A number comes as itself, and a new handle as its address.
template <class T>
    requires std::is_scalar_v<T>
struct One<T> {
    using Number = std::conditional_t<std::is_pointer_v<T>, jlong, T>;
    using Java = InJava<Argument<Number>>;
    static constexpr const char* kSignature = Argument<Number>::kSignature;
    static constexpr std::size_t kParameters = 1;

    static Java from(JNIEnv*, const auto& call) {
        T value{};
        call(&value);
        if constexpr (std::is_pointer_v<T>) {
            return Owned::all().add(value);
        } else {
            return static_cast<Java>(value);
        }
    }
};

/// Items come as their bytes. So does text, less its NUL, since JNI's UTF-8 is not standard.
template <class T>
struct Many {
    using Java = jbyteArray;
    static constexpr const char* kSignature = "[B";
    static constexpr std::size_t kParameters = 3;

    static Java from(JNIEnv* env, const auto& call) {
        // Room for any view and any advice, so that neither is worked out twice.
        std::array<T, 8192 / sizeof(T)> guess;  // NOLINT(*-member-init)
        std::vector<T> more;
        T* items = guess.data();
        int64_t count = std::ssize(guess);
        while (!call(items, count, &count)) {
            more.resize(static_cast<std::size_t>(count));
            items = more.data();
        }
        if constexpr (std::same_as<T, char>) --count;
        return new_bytes(env, items, static_cast<std::size_t>(count) * sizeof(T));
    }
};

template <auto Function, class Result, class... Inputs>
InJava<Result> JNICALL invoke(JNIEnv* env, jclass, InJava<Argument<Inputs>>... given) noexcept {
    const auto copy_back = [env](const auto& argument) {
        if constexpr (requires { argument.copy_back(env); }) argument.copy_back(env);
    };
    const auto run = [&](auto... arguments) {
        return Result::from(env, [&](auto... outputs) {
            chanfast_error error;  // NOLINT(*-member-init)
            const int32_t status = Function(arguments.get()..., outputs..., &error);
            if (status == CHANFAST_BUFFER_TOO_SMALL) return false;
            if (status != CHANFAST_OK) fail(env, error);
            (copy_back(arguments), ...);
            return true;
        });
    };
    try {
        return run(Argument<Inputs>(env, given)...);
    } catch (const Pending&) {  // NOLINT(bugprone-empty-catch)
    } catch (const std::bad_alloc&) {
        env->ExceptionClear();
        if (jclass error = env->FindClass("java/lang/OutOfMemoryError")) {
            env->ThrowNew(error, "chanfast is out of native memory");
        }
    }
    return InJava<Result>();
}

struct Method {
    template <class Function>
    Method(std::string java_name, std::string java_signature, Function* function)
        : name(std::move(java_name)),
          signature(std::move(java_signature)),
          address(reinterpret_cast<void*>(function)) {}

    std::string name;
    std::string signature;
    void* address;
};

template <class... Parameters>
std::tuple<Parameters...> parameters_of(int32_t (*)(Parameters...));

template <auto Function, template <class> class Returns>
Method method(const char* name) {
    using All = decltype(parameters_of(Function));
    constexpr std::size_t kInputs = std::tuple_size_v<All> - 1 - Returns<char>::kParameters;
    using Result = Returns<std::remove_pointer_t<std::tuple_element_t<kInputs, All>>>;
    return [name]<std::size_t... I>(std::index_sequence<I...>) {
        std::string signature = "(";
        (signature.append(Argument<std::tuple_element_t<I, All>>::kSignature), ...);
        return Method(name, signature.append(")").append(Result::kSignature),
                      invoke<Function, Result, std::tuple_element_t<I, All>...>);
    }(std::make_index_sequence<kInputs>{});
}

}  // namespace chanfast::jni

// Prints the CPU quota that a made-up tree of /proc and /sys gives.
#include <iostream>

#include "base/cores.hpp"

int main(int /*count*/, char** arguments) { std::cout << chanfast::cpu_quota(arguments[1]); }

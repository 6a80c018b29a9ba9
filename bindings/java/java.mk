# The jar needs a JDK, CMake and a compiler. JUnit, Gson and Checkstyle come from Debian's packages.
JAVA ?= java
JAVA_TEST_JARS ?= /usr/share/java/junit-platform-console-standalone.jar:/usr/share/java/gson.jar

JAR := build/java/chanfast.jar
JAVAC := javac --release 11 -encoding UTF-8 -Xlint:all,-path $(if $(filter ON,$(WERROR)),-Werror)
JAVA_MAIN := $(wildcard bindings/java/src/main/java/chanfast/*.java)
JAVA_NATIVE := $(wildcard bindings/java/src/main/cpp/*)
JAVA_ALL := $(shell find bindings/java -name '*.java')

.PHONY: java java-test relay-test java-lint java-bench check-new-java check-maven

java: $(JAR) ## Build the Java package; needs a JDK and CMake

$(JAR): $(JAVA_MAIN) $(JAVA_NATIVE) $(addprefix bindings/java/,CMakeLists.txt MANIFEST.MF pom.xml) \
    pyproject.toml CMakeLists.txt $(filter src/cpp/% cmake/%,$(SOURCES))
	cmake -S bindings/java -B build/java/native -DCHANFAST_WERROR=$(WERROR) \
	    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING
	cmake --build build/java/native --config Release --parallel $(JOBS)
	rm -rf build/java/classes
	$(JAVAC) -g -Xdoclint:all,-missing -d build/java/classes $(JAVA_MAIN)
	mkdir -p build/java/classes/META-INF/maven/chanfast/chanfast
	cp bindings/java/pom.xml build/java/classes/META-INF/maven/chanfast/chanfast
	cp LICENSE build/java/classes/META-INF
	jar --create --file $@ --manifest bindings/java/MANIFEST.MF \
	    -C build/java/classes . -C build/java/native/resources chanfast

JAVA_PYTEST = JAVA=$(JAVA) JAVAC="$(JAVAC)" JAVA_TEST_JARS=$(JAVA_TEST_JARS) $(PY) -m pytest -q

java-test: $(JAR) $(VENV)/installed $(VENV)/group-test ## Test the jar; needs junit5 and libgoogle-gson-java
	$(JAVA_PYTEST) bindings/java/tests/test_jar.py

relay-test: $(JAR) js $(VENV)/installed $(VENV)/group-test ## Pass seeds and matches between Python, Java and JavaScript
	JS_PACKAGE=$(JS_PACKAGE) $(JAVA_PYTEST) bindings/java/tests/relay
	cd $(JS) && node_modules/.bin/biome ci --colors off --error-on-warnings ../java/tests/relay

java-lint: $(JAR) $(VENV)/group-lint ## Lint the Java package; needs checkstyle
	checkstyle -c bindings/java/checkstyle.xml $(JAVA_ALL)
	$(VENV)/bin/clang-format --dry-run --Werror $(JAVA_NATIVE)
	$(VENV)/bin/clang-tidy --quiet -p build/java/native --header-filter=bindings/java/ \
	    $(filter %.cpp,$(JAVA_NATIVE))

java-bench: $(JAR) $(VENV)/installed $(VENV)/group-bench ## Time the jar against C and Python
	cmake --build build/java/native --target chanfast_shared
	$(PY) bindings/java/bench/compare.py

check-new-java: $(JAR) $(VENV)/group-test ## Check the manual's flags for Java 24 and later; needs micromamba
	test -d build/jdk || micromamba create -qy -p $(abspath build/jdk) -c conda-forge 'openjdk>=24'
	JAVA=$(abspath build/jdk/bin/java) $(PY) -m pytest -q bindings/java/tests/check_native_access.py

# Debian's packages: maven, libsurefire-java, libexec-maven-plugin-java and
# libmaven-{compiler,install,jar,resources}-plugin-java.
check-maven: $(JAR) $(VENV)/group-test ## Build and use the jar with Maven, offline
	$(PY) -m pytest -q bindings/java/tests/check_maven.py

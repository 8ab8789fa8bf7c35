# Short names for the CMake presets. Each target first installs the Debian packages it lacks.
JOBS ?= $(shell nproc)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all run test test-sanitize test-threads install package packages test-packages dev-packages clean

all: build/build.ninja
	cmake --build build -j $(JOBS)

run: all
	build/tusk examples/hello.php

test: build/build.ninja | test-packages
	cmake --build build -j $(JOBS) --target all tests
	$(CTEST) --test-dir build

test-sanitize: build-sanitize/build.ninja | test-packages
	cmake --build build-sanitize -j $(JOBS) --target all tests
	$(CTEST) --test-dir build-sanitize

test-threads: build-threads/build.ninja
	cmake --build build-threads -j $(JOBS) --target embed_test
	build-threads/embed_test --gtest_filter='Threads.*'

install: all
	cmake --install build

package: all
	cd build && cpack

build/build.ninja: | packages
	cmake --preset release

build-sanitize/build.ninja: | dev-packages
	cmake --preset sanitize

build-threads/build.ninja: | dev-packages
	cmake --preset threads

packages:
	@tools/install-packages packages.txt

test-packages:
	@tools/install-packages packages-test.txt

dev-packages:
	@tools/install-packages packages.txt packages-dev.txt

clean:
	rm -rf build build-sanitize build-threads build-fuzz

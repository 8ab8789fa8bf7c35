# Short names for the CMake presets. Each target first installs the Debian packages it lacks.
JOBS ?= $(shell nproc)
CTEST = ctest --output-on-failure --no-tests=error -j $(JOBS)

.PHONY: all run test test-sanitize packages dev-packages clean

all: build/build.ninja
	cmake --build build -j $(JOBS)

run: all
	build/tusk examples/hello.php

test: build/build.ninja
	cmake --build build -j $(JOBS) --target all tests
	$(CTEST) --test-dir build

test-sanitize: build-sanitize/build.ninja
	cmake --build build-sanitize -j $(JOBS) --target all tests
	$(CTEST) --test-dir build-sanitize

build/build.ninja: | packages
	cmake --preset release

build-sanitize/build.ninja: | dev-packages
	cmake --preset sanitize

packages:
	@tools/install-packages packages.txt

dev-packages:
	@tools/install-packages packages.txt packages-dev.txt

clean:
	rm -rf build build-sanitize build-fuzz

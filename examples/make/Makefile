VKKC := $(shell pkg-config --variable=vkkc vkkc)
CXXFLAGS += -std=c++20 $(shell pkg-config --cflags vkkc)
LDLIBS += $(shell pkg-config --libs vkkc)

all: main saxpy.vkk/manifest.json

%.vkk/manifest.json: ../%.cpp
	$(VKKC) $< -o $*.vkk -MF $*.d -MT $@

-include saxpy.d

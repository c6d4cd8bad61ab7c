version: 2
project_name: plaanim

before:
  hooks:
    - bash .ci/notices

builds:
  - main: ./cmd/plaanim
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*
      - src: .ci/NOTICES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt

# What Stowage 0.1.0 left in a cluster after two revisions of app/, but for its objects.
{apiVersion: v1, kind: Namespace, metadata: {name: format-1}}
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFBLzUxU1RhL2FNQkQ4SzliMmlpR0pudm9rWDN2dXFWVVBiUkRhSmd1eGNHd3JkcWdRNHI5MzF5bThSeitrNnAySXg4UE9lR1l2NEhFa01JQXh3cW9jVXNST2tIMllSc3k2WnZoRVU3TEJnNmxYUW5UbjNVaDVDRDJ6VWtJbWpPanRubEptUUd2ZCtuZnFVNWluam94aStpYlRHQjFtU2h0MGJuM0cwYlVlby8yeVREWHFWTGYrYUgxdjFJZmc5L2J3RVdQcldRRjd6R2hhcjVUNE1pcFJ6dFlmMGcwcFRvMjZHVzM5bmUvb1JNNm80RWxPaVloVldzalRUQzBJd3E3U2E0U2ZZUDArZ0xuQTNrNHA3M3FLTHB4Slh0aFV6Yk91YWwwOWZhNmZUUE5zbXZkZm1lL3d2Mmc5cFc2eU1aZjRXQ1Jsem9CeC9zMXprZ0RueURsUXowTTQvOEFwTVFqWEZYUURUbGtjM1pLUTc1ZlltSFZxZmxWMjcrOWVGTlRyYWwxQnFldmxEM3crenQvcEFYZzBDRmRSTGkySVhNbVJZUTVTTEEwaEhObmV0OHROVlFBWnl1WHg2ZDRlUXhIenNOajZTLzJQRy9PV1ZSRGhVcVRueUZETXAzS3IxRUJ1WEtkaEl3eWo0a1I2am9jSmUvcnpXdjhnZXhpeUxFS3o3TVZ2OXowNXlxUmpjTFk3TDZJNnpWMUhVdGMvdDVCZnR3d0cwNnlBRS9SWlFvTlhYbUFyd2N2d1hSbHVxVEFlQldCNzNWNS9Bc0p1Q0llaEF3QUE=
kind: Secret
metadata:
  labels:
    modifiedAt: '1799072847'
    name: app
    owner: helm
    status: superseded
    version: '1'
  name: sh.helm.release.v1.app.v1
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFBLzUxVHkyN2JNQkQ4RllLOW1yWWtCREhBYTg4NXBlaWhsV0ZzcFpWRm1DSUprWEpnR1A3MzdGS3hFdmVCQXJtWnc5SE9jR1o5a1E0R2xGcENDSEtWRHpGQXcwam54d0dTS2drKzRSaU5kMUpYS3liYTgzN0ExUHVXV0RFQ0VRWndwc09ZQ0ZCSzFlNkxlUGJUMktBV1JOOGtISUtGaEhFRDFxN1BNTmphUVREZjU2bGFuTXJhSFkxcnRmanFYV2NPVHhCcVJ3clFRZ0pkT3lIWWx4WVJVekx1RUc5SWRxckZ6V2p0RnI3RkUxb3Qwb3ZuVTBRa2xWcW1jY0phTWtLdTRrZUVubUJjNTZXK3lNNk1NZTFiRE5hZmtWOVlGZFZXRmFVcUhyNlZEN3JhNnVyeEIvRXQvSSsyWlZxTHNSbE5TRGsrT1lYRENDMFNIaE9rS1JLMGpLRDBQV1ZFa0x5dVpOUERtTmpQTFFmKy9SNGFzVTdWVzJGTGUwdE5zbHdYNjBMbXN0NC9vUE54K29WM3dMMDllV1hsM0FITDVSUUpwaGpaVXUvOWtlejl2TnhVR2VDaFZCMmRsdTRJQ3BENjJkWmZ5ci9mbDg4c0Fndm5HaDFGQm13KzVsc2hlclRET3ZZYlptZ1JSbFJ2a2Y5NXJWN1FIUHJFYTFETlcvSGJmWXNXRTZyZ3JXbk9zNmlLVTlNZ3R0aitjd2ZwZGZQZy9HK2hCRjNpME9RSEwzTEh3ZlB3ZlI1dU1EUHVCZVR1dXJ1K0FuMmVFSnlmQXdBQQ==
kind: Secret
metadata:
  labels:
    modifiedAt: '1799072847'
    name: app
    owner: helm
    status: deployed
    version: '2'
  name: sh.helm.release.v1.app.v2
type: helm.sh/release.v1
---
apiVersion: v1
data:
  content: H4sIAAAAAAAA/61SsW7DIBD9l5ttJ86YtVK3rF2iDhc42zQYEGBXkcW/97Cdpo5UqUM37j0e994dE9jLB4kY4HieoFGa4Ajo3C5S7zRGCjvUurphr6EArQzzhwI6ZbJkSgVcrLzxiUXqjXxQ1vALY823r8pIPr9Y06j2hI6hniJKjJgFBvvcLFCMyrSB2YwEhyLDjfU9xrIGbnFXaBpJM2fZRcFCyq2iH3LFnsO9SikVfw1T7x9p4BNHhhhpNLZ5JO8FqNZYT/JVkZZb6IQGW468gJ211/kNUm0X5ymx3fnhMzhP5eBaj5KA70rSFHlSM5eFZRiEIJIk4T39w1BnMzwUY2zEtdMEHem+Ct1usboxVWzI8h4CDs/MbJ1KZ7USt7XTD/fpty2mxLlFhz7ONi0vg/kn99u4h/VLLEvkYvzm6mpf7ZetPwR5OsOFNoCkILxycQXY3oh6oPD8ndjfF8riVIQLAwAA
kind: Secret
metadata:
  annotations:
    stowage.dev/format: '1'
    stowage.dev/parts: ''
  labels:
    stowage.dev/record: revision
    stowage.dev/record-of: ba852b216551ae00
  name: stowage.revision.1.app
type: stowage.dev/record
---
apiVersion: v1
data:
  content: H4sIAAAAAAAA/61SPW+DMBD9LzcDCRmzVuqWtUuU4cAHuDG2ZRuiCPm/9wykKZEqdejme+8+3r3zBKb6pDp4OJ4naKQiOAJauwvUW4WB/A6VKu7YK8hASc38IYNO6lQyxQwqI+784iL5Qc5Lo7nDWHL2VWrB7zejG9me0DLUU0CBAVOBxj4N8xSC1K1nNiHeYp3gxrgeQ14Cj3hUKBpJMRduhrM9URoV3EAcsWb/iGKM2V+XKffPbeCGI0OMNArbZMklA9lq40i8S1JiC51QY8srL2BnzHXuQbLtwuwSy50bn8E6ygfbOhQEnCtIUWCnZi4V5n6oayJBAi7xH0ydxbApWpuA66QJOlJ94bvdInUjKtuQ+WMJOLwys3TKrVGyvq+TfqiPv10xRt677tCFWabhYzD/on677mH9EssRORi/ubLYF/vl6s+C5M5Q0QYQ5GsnbVgBljeiGsi/fifW9wX4hDCHCwMAAA==
kind: Secret
metadata:
  annotations:
    stowage.dev/format: '1'
    stowage.dev/parts: ''
  labels:
    stowage.dev/record: revision
    stowage.dev/record-of: ba852b216551ae00
  name: stowage.revision.2.app
type: stowage.dev/record
---
apiVersion: v1
data:
  content: H4sIAAAAAAAA/31TS3PbIBD+LzpblgAJpFzTa3vodHJoJwcei00tCQZQmkwm/72LnLpp6slNLKv9HvvxXK2Ly9VNZX2cZa5JI0OodlWI/ifoKxdHP8ObKlaSX6MutSbP4bVrkTOkIPW71jVBxEqZLyMs+fx9hGn+ChPIBP/jWbccIIbotm6miTSEt22rGBFsGLkWxraEa0KYBoE/+DWHtfT2vVWj0GrsBjvSUQmuqOV9PwyG0dHSwiccojSImuMKuyoCEjR3clohVTdWTgmLWgap3OSyK8VKkF5ZQqDtuRSdFNrqnhkNTCE3SwGnHqJfA/b+qFBCqu531eT9aSs9VyjLNQ+kuTiUmoti7RfrDrMMqfH5uFklVSo+vewqA2gFsvBLGY1DT24x5fP5DIjNKfsIZg+Pcg4T7LWfq3Mb3n3xuXB7gJhwBBYeykLCtEY54WnB6/R2ceZsygsCHV0Z/LRBRXhw5wFkV2W3ZYG2VNQtqdvuG+luqLih/HvJRZZ5LZalNSAqGJxZZCQdXchnEm7BrmnCuj7KWLaGltVk3+5b1PwWjn4AJ/6BMxAm/3QF7M+2r4KhTq9K5M+WOrNdO3jMsBQGaX8a0t755nZFNzCv59h/umylaTYP91eXgJPuLs5fHbutI/qpKPS/lo3+UaYjHnkvWMuYaLlQRkg9gJTEjphnaY0axhLkjW8PjIues5pTRupu4EOt2nGsdUcVRpQwS3hBeeX+lxFtGdZnGU+FHgHNukFboYfybsojnORhC7Rbah1Nqq2fDObzvuxog25ut+x+luFvnBPkjK83vdf/gVR8VmIE3tG+62jXKaEG2TEyiMFy6IW+SDWdNGJoda2RZN1RrmulDdQUa0wRPbRWXJe6WfAqFTo9jtKOnFKC3sEbqfcv9y+/AZdZfdIdBQAA
kind: Secret
metadata:
  annotations:
    stowage.dev/format: '1'
    stowage.dev/parts: ''
  labels:
    stowage.dev/project: ba852b216551ae003aabb2566841e5a5
    stowage.dev/record: unit
    stowage.dev/record-of: ba852b216551ae00
  name: stowage.unit.app
type: stowage.dev/record

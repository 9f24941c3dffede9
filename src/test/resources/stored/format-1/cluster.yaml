# What Stowage 0.1.0 left in a cluster after two revisions of app/, but for the ConfigMap.
{apiVersion: v1, kind: Namespace, metadata: {name: format-1}}
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFBLzUxU1RhL2FNQkQ4SzliMmlpRkpLMVh5dGVlZVd2WHdYaERhSmd1eGNHd3JkcWdRNHI5MzF5bThSeitrNnAySXg4UE9lR1l2NEhFa01JQXh3cW9jVXNST2tIMllSc3k2WnZoRVU3TEJnNmxYUW5UbjNVaDVDRDJ6VWtJbWpPanRubEptUUd2ZCtuZnFTNWluam94aStpYlRHQjFtU2h0MGJuM0cwYlVlby8yMlREWHFWTGYrYUgxdjFLZmc5L2J3R1dQcldRRjd6R2hhcjVUNE1pcFJ6dFlmMGcwcFRvMjZHVzM5bmUvb1JNNm80RWxPaVloVldzalRUQzBJd3E3U2E0U2ZZUDArZ0xuQTNrNHA3M3FLTHB4Slh0aFV6VWRkMWJyNjhMVitiNnJhMU5VVDh4MytGNjJuMUUwMjVoSWZpNlRNR1RET3YzbE9FdUFjT1FmcWVRam5IemdsQnVHNmdtN0FLWXVqV3hMeS9SSWJzMDdOcjhydS9kMkxnbnBkclNzb2RiMzhnYy9IK1RzOUFJOEc0U3JLcFFXUkt6a3l6RUdLcFNHRUk5dDd2dHhVQlpDaFhCNmY3dTB4RkRFUGk2Mi8xUCs0TVc5WkJSRXVSWHFPRE1WOEtyZEtEZVRHZFJvMndqQXFUcVRuZUppd3B6K3Y5USt5aHlITElqVExYdngyMzVPalREb0daN3Z6SXFyVDNIVWtkZjF6Qy9sMXkyQXd6UW80UVo4bE5IamxCYllTdkF6ZmxlR1dDdU5SQUxiWDdmVW53RDVISWFFREFBQT0=
kind: Secret
metadata:
  labels:
    modifiedAt: '1799067671'
    name: app
    owner: helm
    status: superseded
    version: '1'
  name: sh.helm.release.v1.app.v1
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFBLzUxVFRhdmJNQkQ4SzBLOVJvbnRGZ3E2OXR4VFN3K3RROWhhNjFoRWxvUWw1eEZDL250MzVSZS9sMzVRZUxkb05ONFp6V3l1MHNPSVVrdUlVVzdLSVVYb0dPbkRORUpXTmNGbm5KSU5YdXBtdzBSM09ZeVloMkNJbFJJUVlRUnZlMHlaQUtWVTY5K0pMMkdlT3RTQzZMdU1ZM1NRTWUzQXVlMEZSdGQ2aVBiYk1sV0xjOTM2ay9WR2kwL0I5L2I0R1dMclNRRU1aTkN0RjRKOWFaRXdaK3VQNlk0VXAxcmNqYlorNVRzOG85TWlQd1UrSlVSU2FXV2VabXdsSStRcXZVYm9DZGIzUWVxcjdPMlU4c0ZnZE9HQy9NS21hajZxcWxiVmg2LzFlMTNWdXE2K0U5L0IvMmcxMHd5bWJySXhsL2prSEk4VEdDUThaY2h6SW1nZFFla0h5b2dnZWR2SWJvQXBzNTk3RHZ6N0pUUmluWnZud3RiMjFwcGt2YTIybFN4bHZYeEE1OVA4RXgrQVIzdnl4c3FsQTVZcktSSk1NYktsSVlRVDJmdHh2YXN5d0VPcE9qcXQzUkVVSVErTHJiK1UvN2d2YjFrRUZpNDFlb29NMkh3cXQwSU02TVp0R25iTTBDSk9xSjRqLy9OYVBhRTlEcG5Yb0ZtMjRyZDdndzR6cWhpYzdTNkxxRXB6MXlFYU5QL2NRWHJkTXJqOFd5aEJuemswK2NxTDNIUHdQUHhRaGxzc2pFY0J1Yi90Yjc4QWIzTUVJcDhEQUFBPQ==
kind: Secret
metadata:
  labels:
    modifiedAt: '1799067671'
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
  content: H4sIAAAAAAAA/31TwW7cIBD9F87rLNjYePfacy9VlUOrHAYY1jS2QYC3iqL8ewenTdI2ys08hvfmvRk/sm31hZ2ZC2mB0ogjxMgOLKbwA807F1NY8A1KSA5bMhU7liX+rlphwRzB/FO6ZUyEVH5IuJbn7wnn5QvOCBn/13N+vWCKye/Vrhusc+I0inHoOytEN/a9HJUB7qQCSw/CVuJWa6W1Qyv4MHYSRykNdr1D07cObG/1oGo/8ZLAkmpJGx5YQmrQ3sK8YWZnB3Mm0EAE7WdffAWZEr12QiDvB1ASlHGGGiFy3RnhWiTWSwpbpNrvjCxkdndgcwj3O/TIyJY/XsXxJaF8fHFswur8ZYGYj6FMe1Sgc83p6cAsUhTURVgrNZFOPpeQHujwSJ1ffaYrdhYHVvw+opa3quGi4fKr6M5cnAX/VsdVoGzVSd4iJvKLNTWL2SQfy87B/EpV80y4mSDVMMlJI274DadW3sq1H8iJv+Qsxjk8vCP2ZwjvipHPoOsm5t2nt3XPPu05fYb4Gl3GUmhTMrFQwLdk7Jn8Wtcuhbl2GH6uu/wEeaIjjVCdcJBtL2UrpVZ6BNmJUY1uwF6Zuh+7nj5xM8DJNZxb3ch+tA0opxur0XW0kb0a2qqCz3/Cq7iQ40gXC6T7emq7TvPedsMgBShel3uGyz7Np7unX7PMAQ2KAwAA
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

// Tests a GUI with dart-ci, and publishes its reports. dartCi.txt lists the inputs.

def call(Map given = [:], Closure prepare = null) {
    Map inputs = withDefaults(given)
    int shards = inputs.shards as int
    Map more = shards > 1 ? [merge: runShards(inputs, shards, prepare ?: { checkout scm })] : [:]
    int status = runJob(inputs + more)
    publish(inputs, status)
    if (status != 0) {
        error(status == 1 ? 'dart-ci: the GUI tests failed' : 'dart-ci could not test: see the log')
    }
}

private Map withDefaults(Map given) {
    Map defaults = [command: '', build: '', coverage: false, arguments: '', config: '', baseline: 'dart-baseline',
                    out: 'dart-out', record: false, against: '', labels: '', acceptLabel: '', shards: 1, agent: '',
                    version: '', package: '', sha256: '']
    List unknown = new ArrayList(given.keySet()) - new ArrayList(defaults.keySet())
    if (unknown) {
        error("dartCi has no input called ${unknown[0]}. It has: ${defaults.keySet().join(', ')}")
    }
    return defaults + given
}

// The inputs reach the shell only as variables.
private int runJob(Map inputs) {
    String tools = "${pwd(tmp: true)}/dart-ci"
    List variables = ['CI=true', "DART_CI_TOOLS=${tools}".toString()]
    for (String name : ['command', 'build', 'coverage', 'arguments', 'config', 'baseline', 'out', 'record', 'against',
                        'labels', 'acceptLabel', 'shard', 'merge', 'version', 'package', 'sha256']) {
        def value = inputs[name] instanceof List ? inputs[name].join(',') : inputs[name]
        variables << "DART_CI_${name.replace('L', '_L').toUpperCase(Locale.ROOT)}=${value ?: ''}".toString()
    }
    int status = 2
    withEnv(variables) {
        writeFile file: "${tools}/install.sh", text: libraryResource('dart-ci/install.sh')
        String folder = sh(label: 'Find or install dart-ci', returnStdout: true,
                           script: 'bash "$DART_CI_TOOLS/install.sh" "$DART_CI_TOOLS"').trim()
        withEnv(["DART_CI_PROGRAM=${folder}/dart-ci".toString()]) {
            status = sh(label: 'dart-ci', returnStatus: true, script: '"$DART_CI_PROGRAM" job')
        }
    }
    return status
}

// Returns the folder with their results. Their statuses do not matter, since the merge gives the verdict.
private String runShards(Map inputs, int shards, Closure prepare) {
    String folder = "${inputs.out}-shards"
    String stashes = folder.replaceAll(/\W/, '-')
    Map branches = [:]
    for (int index = 1; index <= shards; index++) {
        int number = index
        branches["dart-ci ${number}/${shards}".toString()] = {
            node(inputs.agent) {
                prepare()
                runJob(inputs + [shard: "${number}/${shards}", out: "${folder}/${number}"])
                stash name: "${stashes}-${number}", includes: "${folder}/${number}/**", allowEmpty: true
            }
        }
    }
    parallel branches
    dir(folder) { deleteDir() }
    for (int number = 1; number <= shards; number++) {
        unstash "${stashes}-${number}"
    }
    return folder
}

private void publish(Map inputs, int status) {
    String out = inputs.out
    boolean recorded = inputs.record.toString() == 'true' && status < 2
    archiveArtifacts artifacts: "${out}/**" + (recorded ? ",${inputs.baseline}/**" : ''), allowEmptyArchive: true
    if (fileExists("${out}/junit.xml")) {
        junit testResults: "${out}/junit.xml", testDataPublishers: [attachments()], allowEmptyResults: true
        publishHTML(target: [reportName: out, reportDir: out, reportFiles: 'index.html', keepAll: true,
                             alwaysLinkToLastBuild: true, allowMissing: false])
    }
    if (fileExists("${out}/cobertura.xml")) {
        // The id is the report's URL, and the HTML report already has the directory's name.
        recordCoverage(id: out.replaceAll(/\W/, '-') + '-coverage', name: 'GUI test coverage', enabledForFailure: true,
                       ignoreParsingErrors: true, tools: [[parser: 'COBERTURA', pattern: "${out}/cobertura.xml"]])
    }
}
